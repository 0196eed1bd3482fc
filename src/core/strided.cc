#include "core/strided.h"

#include <algorithm>
#include <cstdlib>

#include "core/fail.h"

namespace twinbit {
namespace detail {

Range byte_span(Type type, const Shape& shape, const Strides& strides) {
  if (shape.count() == 0) return {};
  constexpr int64_t kMaxReach = int64_t{1} << 56;
  Range span{0, 1};
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (shape[axis] == 1) continue;
    const int64_t limit = kMaxReach / (shape[axis] - 1);
    if (strides[axis] > limit || strides[axis] < -limit) {
      refuse("the shape {} with strides {} reaches past any memory", to_string(shape),
             to_string(strides));
    }
    const int64_t reach = (shape[axis] - 1) * strides[axis];
    (reach < 0 ? span.begin : span.end) += reach;
  }
  return {span.begin * size_of(type), span.end * size_of(type)};
}

Range address_span(const AnyView& view) {
  const auto first = reinterpret_cast<intptr_t>(view.address());
  const Range span = byte_span(view.type(), view.shape(), view.strides());
  return {first + span.begin, first + span.end};
}

Shape memory_order(const AnyView& view) {
  Shape order;
  for (int axis = 0; axis < view.rank(); ++axis) {
    const int64_t step = std::abs(view.strides()[axis]);
    int place = order.rank();
    while (place > 0 && std::abs(view.strides()[static_cast<int>(order[place - 1])]) < step)
      --place;
    order = order.with_axis(place, axis);
  }
  return order;
}

AnyView allocate_like(const AnyView& view, Device device) {
  const Shape order = memory_order(view);
  Shape inverse = order;
  for (int axis = 0; axis < order.rank(); ++axis) inverse[static_cast<int>(order[axis])] = axis;
  return AnyArray(view.type(), view.permute(order).shape(), device).permute(inverse);
}

AnyView viewed_as(const AnyView& view, Type type, const Shape& shape, const Strides& strides) {
  const int64_t offset = static_cast<std::byte*>(view.address()) - view.buffer()->data();
  return {view.buffer(), offset, type, shape, strides};
}

void require_writable(const char* operation, const AnyView& view) {
  if (view.is_read_only()) refuse("{}: the output is read-only", operation);
  if (view.empty()) return;
  const Shape order = memory_order(view);
  int64_t inner_span = 1;
  for (int place = view.rank() - 1; place >= 0; --place) {
    const auto axis = static_cast<int>(order[place]);
    const int64_t step = std::abs(view.strides()[axis]);
    if (view.shape()[axis] > 1 && step < inner_span) {
      refuse("{}: the output's elements overlap one another (shape {}, strides {})", operation,
             to_string(view.shape()), to_string(view.strides()));
    }
    inner_span += (view.shape()[axis] - 1) * step;
  }
}

CopyWalk::CopyWalk(const AnyView& from, const AnyView& to) {
  for (const int64_t place : memory_order(to)) {
    const auto axis = static_cast<int>(place);
    const int64_t size = to.shape()[axis];
    if (size == 1) continue;
    const int64_t from_step = from.strides()[axis];
    const int64_t to_step = to.strides()[axis];
    const int last = shape.rank() - 1;
    if (last >= 0 && from_strides[last] == from_step * size && to_strides[last] == to_step * size) {
      shape[last] *= size;
      from_strides[last] = from_step;
      to_strides[last] = to_step;
    } else {
      shape = shape.with_axis(last + 1, size);
      from_strides = from_strides.with_axis(last + 1, from_step);
      to_strides = to_strides.with_axis(last + 1, to_step);
    }
  }
  if (shape.rank() == 0) shape = from_strides = to_strides = {1};
}

namespace {

// Halves the wider view until the spans part. Two crops of one image part after a step a row.
bool overlap_within(const AnyView& a, const AnyView& b, int64_t& steps_left) {
  const Range span_a = address_span(a);
  const Range span_b = address_span(b);
  if (span_a.end <= span_b.begin || span_b.end <= span_a.begin) return false;
  if (span_a.size() < span_b.size()) return overlap_within(b, a, steps_left);
  if (--steps_left < 0) return true;
  for (const int64_t place : memory_order(a)) {
    const auto axis = static_cast<int>(place);
    const int64_t size = a.shape()[axis];
    if (size == 1 || a.strides()[axis] == 0) continue;
    return overlap_within(a.slice(axis, 0, size / 2), b, steps_left) ||
           overlap_within(a.slice(axis, size / 2, size), b, steps_left);
  }
  return true;
}

}  // namespace
}  // namespace detail

bool overlap(const AnyView& a, const AnyView& b) {
  if (a.empty() || b.empty() ||
      !(a.device() == b.device() || (a.device().is_host() && b.device().is_host())))
    return false;
  int64_t steps_left = int64_t{1} << 18;
  return detail::overlap_within(a, b, steps_left);
}

}  // namespace twinbit
