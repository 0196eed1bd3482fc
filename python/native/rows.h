// The library takes rows. Python's callers may have any axes before them, as in NumPy.
#pragma once

#include "twinbit/array.h"

namespace twinbit::python {

/// `shape`, with all but its last `row_rank` axes as one.
inline Shape shape_in_rows(const Shape& shape, int row_rank) {
  const Shape leading(std::span(shape.begin(), shape.end() - row_rank));
  return Shape(std::span(shape.end() - row_rank, shape.end())).with_axis(0, leading.count());
}

inline void copy_under(const Placement& where, const AnyView& from, const AnyView& to) {
  where.stream() != nullptr ? copy(*where.stream(), from, to) : copy(from, to);
}

/// An input in that shape. It is copied only if it must be.
inline AnyView in_rows(const Placement& where, const AnyView& view, int row_rank) {
  if (view.rank() == row_rank + 1) return view;
  if (view.is_packed()) return view.reshape(shape_in_rows(view.shape(), row_rank));
  const AnyArray packed(view.type(), view.shape(), view.device());
  copy_under(where, view, packed);
  return packed.reshape(shape_in_rows(view.shape(), row_rank));
}

/// Has `fill` write an output in that shape.
template <class Fill>
void fill_in_rows(const Placement& where, const AnyView& view, int row_rank, const Fill& fill) {
  if (view.rank() == row_rank + 1 || view.is_packed()) return fill(in_rows(where, view, row_rank));
  const AnyArray packed(view.type(), view.shape(), view.device());
  fill(in_rows(where, packed, row_rank));
  copy_under(where, packed, view);
}

}  // namespace twinbit::python
