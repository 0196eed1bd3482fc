#pragma once

#include "twinbit/array.h"

namespace twinbit::detail {

/// Host memory as a view, with no allocation. Both must outlive the work.
class Borrowed {
 public:
  Borrowed(const void* first, Type type, const Shape& shape)
      : buffer_(Device::cpu(), const_cast<void*>(first), shape.count() * size_of(type), nullptr),
        view_(std::shared_ptr<Buffer>(std::shared_ptr<void>(), &buffer_), 0, type, shape,
              packed_strides(shape)) {}

  const AnyView& view() const { return view_; }

 private:
  Buffer buffer_;
  AnyView view_;
};

}  // namespace twinbit::detail
