#include "core/shared_table.h"

#include <algorithm>
#include <mutex>

#include "core/replicas.h"

namespace twinbit::detail {

class SharedTable::Copies final : public Replicas {
 public:
  explicit Copies(AnyView original) : original_(std::move(original)) {}

  const AnyView& original() const { return original_; }
  std::shared_ptr<Buffer> on(const Stream& stream) override { return at(stream.device()).buffer(); }

  AnyView at(Device device) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(copies_, device, &AnyView::device);
    return found != copies_.end() ? *found : copies_.emplace_back(original_.to(device));
  }

 private:
  AnyView original_;
  std::mutex mutex_;
  std::vector<AnyView> copies_;
};

SharedTable::SharedTable(const AnyView& on_host)
    : copies_(std::make_shared<Copies>(on_host.is_packed() ? on_host : on_host.to(Device::cpu()))) {
  // A second buffer on the same memory, which keeps the copies alive.
  const AnyView& original = copies_->original();
  auto buffer = std::make_shared<Buffer>(original.device(), original.address(), original.bytes(),
                                         [copies = copies_] {});
  buffer->set_replicas(copies_.get());
  on_host_ = {buffer, 0, original.type(), original.shape(), original.strides()};
}

AnyView SharedTable::on(Device device) const {
  return device.reaches(on_host_.device()) ? on_host_ : copies_->at(device);
}

AnyView SharedTable::under(const Placement& where) const {
  const std::optional<Device>& named = where.named_device();
  return named ? on(*named) : on_host_;
}

}  // namespace twinbit::detail
