#include "files/working_type.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace twinbit::cli {
namespace {

constexpr double kLargestWholeFloat = 1 << std::numeric_limits<float>::digits;

/// Calls `visit` with a zero of the C++ type that `type` names.
template <class Visit>
void with_type(Type type, const Visit& visit) {
  const auto try_each = [&](auto... zeros) {
    ((type == type_of<decltype(zeros)>() ? visit(zeros) : void()), ...);
  };
  try_each(uint8_t{}, int8_t{}, uint16_t{}, int16_t{}, uint32_t{}, int32_t{}, uint64_t{}, int64_t{},
           float{}, double{});
}

AnyView with_axes_reversed(const AnyView& array) {
  Shape order;
  for (int axis = 0; axis < array.rank(); ++axis) order = order.with_axis(0, axis);
  return array.permute(order);
}

/// Calls `visit(first, values)` for each run of a packed array's elements, as doubles. That is
/// exact for all values that an image type can hold, and saves a loop for every pair of types.
template <class Visit>
void for_each_run(const AnyView& array, const Visit& visit) {
  constexpr int64_t kRun = 1 << 15;
  const AnyView flat = array.reshape({array.count()});
  std::vector<double> values;
  for (int64_t first = 0; first < flat.count(); first += kRun) {
    AnyView run = flat.slice(0, first, std::min(first + kRun, flat.count()));
    if (!run.device().is_host()) run = run.to(Device::cpu());
    with_type(run.type(), [&]<class T>(T) {
      const std::span<const T> elements = View<T>(run).elements();
      values.assign(elements.begin(), elements.end());
    });
    visit(first, values);
  }
}

template <class T>
T narrow(double value) {
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value);
  } else {
    using Limits = std::numeric_limits<T>;
    const double whole = std::floor(value + 0.5);
    if (whole >= static_cast<double>(Limits::max())) return Limits::max();
    return whole > static_cast<double>(Limits::min()) ? static_cast<T>(whole) : Limits::min();
  }
}

Type type_for_integers(const AnyView& array, bool as_floats) {
  double least = 0;
  double most = 0;
  for_each_run(array, [&](int64_t /*first*/, const std::vector<double>& values) {
    const auto [low, high] = std::ranges::minmax(values);
    least = std::min(least, low);
    most = std::max(most, high);
  });
  const auto within = [&](double low, double high) { return least >= low && most <= high; };
  if (!within(-kLargestWholeFloat, kLargestWholeFloat)) {
    throw Error(ErrorKind::wrong_type,
                fmt::format("the {} value {:.0f} fits none of uint8, uint16, int16 and float32 "
                            "exactly; convert the array to one of them first",
                            name_of(array.type()), most > -least ? most : least));
  }
  if (as_floats) return Type::float32;
  if (within(0, UINT8_MAX)) return Type::uint8;
  if (within(INT16_MIN, INT16_MAX)) return Type::int16;
  return within(0, UINT16_MAX) ? Type::uint16 : Type::float32;
}

bool rounds_in_float32(const AnyView& array) {
  bool rounds = false;
  for_each_run(array, [&](int64_t /*first*/, const std::vector<double>& values) {
    for (const double value : values) {
      if (!std::isfinite(value)) continue;
      if (std::abs(value) > std::numeric_limits<float>::max()) {
        throw Error(
            ErrorKind::wrong_type,
            fmt::format("the float64 value {} is too large for float32, in which the work is "
                        "done; scale the array first",
                        value));
      }
      rounds = rounds || static_cast<float>(value) != value;
    }
  });
  return rounds;
}

}  // namespace

bool is_image_type(Type type) {
  return type == Type::uint8 || type == Type::uint16 || type == Type::int16 ||
         type == Type::float32;
}

AnyView to_working_type(const AnyView& array, bool as_floats, const MakeArray& make_array,
                        std::vector<std::string>& warnings) {
  if (!array.is_packed()) {  // It is a file in Fortran order.
    return with_axes_reversed(
        to_working_type(with_axes_reversed(array), as_floats, make_array, warnings));
  }
  if (array.type() != Type::float64)
    return cast(array, type_for_integers(array, as_floats), make_array);
  if (rounds_in_float32(array)) {
    warnings.emplace_back("float64 values were rounded to float32, in which the work is done");
  }
  return cast(array, Type::float32, make_array);
}

AnyView cast(const AnyView& array, Type type, const MakeArray& make_array) {
  AnyView result = make_array(type, array.shape());
  const AnyView flat = result.reshape({result.count()});
  for_each_run(array, [&](int64_t first, const std::vector<double>& values) {
    const AnyView run = flat.slice(0, first, first + std::ssize(values));
    const AnyView filled = run.device().is_host() ? run : AnyArray(type, run.shape());
    with_type(type, [&]<class T>(T) {
      std::ranges::transform(values, View<T>(filled).data(), narrow<T>);
    });
    if (!run.device().is_host()) copy(filled, run);
  });
  return result;
}

AnyArray cast(const AnyView& array, Type type) {
  AnyArray result(type, array.shape());
  cast(array, type, [&](Type /*type*/, const Shape& /*shape*/) -> AnyView { return result; });
  return result;
}

}  // namespace twinbit::cli
