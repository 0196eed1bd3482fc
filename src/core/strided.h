// Reasoning about where a strided view's elements lie.
#pragma once

#include "core/portable.h"
#include "twinbit/array.h"

namespace twinbit::detail {

/// The bytes that the elements span, counted from the first element. Empty for an empty shape.
Range byte_span(Type type, const Shape& shape, const Strides& strides);

/// The addresses that the view spans.
Range address_span(const AnyView& view);

/// The axes from the largest step in memory to the smallest.
Shape memory_order(const AnyView& view);

/// A new array of the view's type and shape, with no gaps and its axes in the same memory order.
AnyView allocate_like(const AnyView& view, Device device);

/// The memory from the view's first element on, seen another way. It may be written.
AnyView viewed_as(const AnyView& view, Type type, const Shape& shape, const Strides& strides);

/// Throws unless `view` may be written, with a place of its own for each element.
void require_writable(const char* operation, const AnyView& view);

/// One walk over two views of the same shape, with axes merged wherever both allow it.
struct CopyWalk {
  CopyWalk(const AnyView& from, const AnyView& to);

  /// Whether both views are one run of bytes in the same order.
  bool is_one_run() const {
    return shape.rank() == 1 && from_strides[0] == 1 && to_strides[0] == 1;
  }

  Shape shape;  ///< At least one axis, in the destination's memory order.
  Strides from_strides;
  Strides to_strides;
};

}  // namespace twinbit::detail
