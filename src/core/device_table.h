#pragma once

#include <vector>

#include "core/backend.h"

namespace twinbit::detail {

/// A host table's copy on the device.
template <class T>
class DeviceTable {
 public:
  DeviceTable(Queue& queue, const std::vector<T>& values)
      : buffer_(Buffer::allocate(queue.device(), values.size() * sizeof(T))) {
    queue.hold(buffer_);
    queue.upload(values.data(), buffer_->data(), buffer_->bytes());
  }

  /// For the work being submitted, which keeps the table even if its cache drops it.
  const T* use(Queue& queue) const {
    queue.hold(buffer_);
    return reinterpret_cast<const T*>(buffer_->data());
  }

  int64_t bytes() const { return buffer_->bytes(); }

 private:
  std::shared_ptr<Buffer> buffer_;
};

}  // namespace twinbit::detail
