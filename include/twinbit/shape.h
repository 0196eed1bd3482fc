// Element types and shapes.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace twinbit {

enum class Type { uint8, int8, uint16, int16, uint32, int32, uint64, int64, float32, float64 };

/// NumPy's name for the type.
std::string_view name_of(Type type);

/// Bytes in one element.
constexpr int64_t size_of(Type type) {
  constexpr std::array<int64_t, 10> kSizes = {1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return kSizes[static_cast<size_t>(type)];
}

template <class T>
constexpr Type type_of() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "an element is an integer or a float");
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? Type::float32 : Type::float64;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? Type::int8 : Type::uint8;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? Type::int16 : Type::uint16;
  if (sizeof(T) == 4) return std::is_signed_v<T> ? Type::int32 : Type::uint32;
  return std::is_signed_v<T> ? Type::int64 : Type::uint64;
}

/// One number for each axis of an array, outermost first.
class Shape {
 public:
  static constexpr int kMaxRank = 6;

  Shape() = default;
  Shape(std::initializer_list<int64_t> values) : Shape(std::span(values.begin(), values.size())) {}
  explicit Shape(std::span<const int64_t> values);

  int rank() const { return rank_; }
  int64_t operator[](int axis) const { return values_[axis]; }
  int64_t& operator[](int axis) { return values_[axis]; }
  const int64_t* begin() const { return values_.data(); }
  const int64_t* end() const { return values_.data() + rank_; }

  /// The product of the values. Throws if one is negative, or if it passes 2^59.
  int64_t count() const;
  /// A copy with `value` put before `axis`; `rank()` appends.
  Shape with_axis(int axis, int64_t value) const;
  Shape without_axis(int axis) const;

  bool operator==(const Shape&) const = default;

 private:
  std::array<int64_t, kMaxRank> values_{};
  int rank_ = 0;
};

/// The step along each axis, in elements. It may be negative, and in an input zero.
using Strides = Shape;

/// The strides of a row-major array with no gaps.
Strides packed_strides(const Shape& shape);

/// As in "(480, 640, 3)".
std::string to_string(const Shape& shape);

}  // namespace twinbit
