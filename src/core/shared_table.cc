#include "core/shared_table.h"

#include <algorithm>

namespace twinbit::detail {

AnyView SharedTable::on(Device device) const {
  if (device.reaches(on_host_.device())) return on_host_;
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(copies_, device, &AnyView::device);
  return found != copies_.end() ? *found : copies_.emplace_back(on_host_.to(device));
}

}  // namespace twinbit::detail
