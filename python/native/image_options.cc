#include "image_options.h"

#include <nanobind/stl/string_view.h>

#include "arguments.h"

namespace twinbit::python {
namespace {

using Name = std::string_view;

constexpr size_t kMostAxes = 3;

template <class T>
PerAxis<T> to_per_axis(const char* argument, nb::handle given) {
  if (given.is_none()) return {};
  const std::vector<T> values = to_numbers<T>(argument, given, kMostAxes);
  if (values.size() == 1) return values[0];
  if (values.size() == 2) return {values[0], values[1]};
  return {values[0], values[1], values[2]};
}

// The library reads 0 as "not given", which None says here.
int64_t to_side(const char* argument, nb::handle given) {
  if (given.is_none()) return 0;
  const auto side = to_number<int64_t>(argument, given);
  if (side < 1) refuse_value("{} must be at least 1, not {}", argument, side);
  return side;
}

Size to_size(const char* argument, nb::handle given) {
  if (given.is_none()) return {};
  const std::vector<int64_t> sides = to_numbers<int64_t>(argument, given, kMostAxes);
  if (sides.size() == 1) {
    refuse_type("{} is (width, height), or (width, height, depth) for a volume, not one number",
                argument);
  }
  if (std::ranges::min(sides) < 1)
    refuse_value("each side of {} must be at least 1, not {}", argument, std::ranges::min(sides));
  return {sides[0], sides[1], sides.size() == 3 ? sides[2] : 0};
}

// Pillow's `Resampling` members and torchvision's `InterpolationMode`s are known by their names.
Filter to_filter(nb::handle given) {
  if (nb::isinstance<nb::str>(given)) return to_enum<Filter>("filter", nb::cast<Name>(given));
  constexpr std::array kPillowsNumbers = {"nearest", "lanczos", "bilinear",
                                          "bicubic", "box",     "hamming"};
  if (size_t number = 0; PyLong_CheckExact(given.ptr()) && nb::try_cast(given, number) &&
                         number < kPillowsNumbers.size())
    return to_enum<Filter>("filter", kPillowsNumbers[number]);
  if (!nb::hasattr(given, "name"))
    refuse_type("filter takes a name, as in 'bicubic', not {}", class_of(given));
  return to_filter(given.attr("name").attr("lower")());
}

}  // namespace

BlurOptions to_blur_options(nb::handle radius, nb::handle sigma, Name border, Name rounding,
                            Name alpha) {
  return {.radius = to_per_axis<int>("radius", radius),
          .sigma = to_per_axis<double>("sigma", sigma),
          .border = to_enum<Border>("border", border),
          .rounding = to_enum<Rounding>("rounding", rounding),
          .alpha = to_enum<Alpha>("alpha", alpha)};
}

ResizeOptions to_resize_options(nb::handle size, nb::handle filter, nb::handle width,
                                nb::handle height, nb::handle depth, nb::handle scale,
                                nb::handle fit, nb::handle short_side, nb::handle crop,
                                Name alpha) {
  Size sides{to_side("width", width), to_side("height", height), to_side("depth", depth)};
  if (!size.is_none()) {
    if (sides != Size{}) refuse_value("resize: give either size, or width, height and depth");
    sides = to_size("size", size);
  }
  const ResizeOptions given{.width = sides.width,
                            .height = sides.height,
                            .depth = sides.depth,
                            .scale = scale.is_none() ? 0 : to_number<double>("scale", scale),
                            .fit = to_size("fit", fit),
                            .short_side = to_side("short_side", short_side),
                            .crop = to_size("crop", crop),
                            .filter = to_filter(filter),
                            .alpha = to_enum<Alpha>("alpha", alpha)};
  if (!scale.is_none() && given.scale == 0) refuse_value("scale must be more than 0");
  return given;
}

}  // namespace twinbit::python
