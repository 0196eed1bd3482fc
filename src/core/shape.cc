#include "twinbit/shape.h"

#include <algorithm>

#include "core/fail.h"

namespace twinbit {

using detail::refuse;

std::string_view name_of(Type type) {
  constexpr std::array<std::string_view, 10> kNames = {"uint8",   "int8",   "uint16", "int16",
                                                       "uint32",  "int32",  "uint64", "int64",
                                                       "float32", "float64"};
  return kNames.at(static_cast<size_t>(type));
}

Shape::Shape(std::span<const int64_t> values) : rank_(static_cast<int>(values.size())) {
  if (values.size() > kMaxRank) {
    refuse("an array has at most {} axes, not {}", kMaxRank, values.size());
  }
  std::ranges::copy(values, values_.begin());
}

int64_t Shape::count() const {
  // Leaves room to multiply by an element's size.
  constexpr int64_t kMaxCount = int64_t{1} << 59;
  int64_t product = 1;
  bool empty = false;
  for (const int64_t size : *this) {
    if (size < 0) refuse("the shape {} has a negative side", to_string(*this));
    empty = empty || size == 0;
    const bool may_overflow = (product | size) >> 29 != 0;
    if (may_overflow && size > kMaxCount / product) {
      refuse("the shape {} has more than 2^59 elements", to_string(*this));
    }
    product *= std::max<int64_t>(size, 1);
  }
  return empty ? 0 : product;
}

Shape Shape::with_axis(int axis, int64_t value) const {
  if (axis < 0 || axis > rank_) refuse("no axis {} can be added to {}", axis, to_string(*this));
  if (rank_ == kMaxRank) refuse("an array has at most {} axes", kMaxRank);
  Shape result = *this;
  std::copy(begin() + axis, end(), result.values_.begin() + axis + 1);
  result[axis] = value;
  ++result.rank_;
  return result;
}

Shape Shape::without_axis(int axis) const {
  if (axis < 0 || axis >= rank_) refuse("{} has no axis {}", to_string(*this), axis);
  Shape result = *this;
  std::copy(begin() + axis + 1, end(), result.values_.begin() + axis);
  result[--result.rank_] = 0;
  return result;
}

Strides packed_strides(const Shape& shape) {
  shape.count();  // Refuses a shape whose strides would overflow.
  Strides strides = shape;
  int64_t step = 1;
  for (int axis = shape.rank() - 1; axis >= 0; --axis) {
    strides[axis] = step;
    step *= std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

std::string to_string(const Shape& shape) {
  std::string text = "(";
  for (const int64_t size : shape) text += (text.size() > 1 ? ", " : "") + std::to_string(size);
  return text + ")";
}

}  // namespace twinbit
