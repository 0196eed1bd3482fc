// From the ways of asking for a size to the size itself.
#include <algorithm>
#include <array>
#include <cmath>

#include "core/fail.h"
#include "core/float_mode.h"
#include "image/layout.h"

namespace twinbit {

using detail::kMaxImageSide;
using detail::refuse;

namespace {

// Width, height and depth; 0 where not given.
using Sides = std::array<int64_t, 3>;

Sides sides_of(const Size& size) {
  return {size.width, size.height, size.depth};
}

Size size_from(const Sides& sides) {
  return {sides[0], sides[1], sides[2]};
}

int given_count(const Sides& sides) {
  return 3 - static_cast<int>(std::ranges::count(sides, 0));
}

std::string describe(const Sides& sides) {
  const std::string flat = fmt::format("{}x{}", sides[0], sides[1]);
  return sides[2] == 0 ? flat : fmt::format("{}x{}", flat, sides[2]);
}

void check_sides(const char* what, const Sides& sides, const Sides& input) {
  for (const int64_t side : sides) {
    if (side < 0 || side > kMaxImageSide) {
      refuse("resize: a side of {} must be from 1 to {}, not {}", what, kMaxImageSide, side);
    }
  }
  if (sides[2] != 0 && input[2] == 0) {
    refuse("resize: {} has a depth, but the input is no volume; its layout would be dhw", what);
  }
}

// Multiplies every side by numerator / denominator.
Sides scaled(Sides sides, int64_t numerator, int64_t denominator, bool truncate) {
  for (int64_t& side : sides) {
    if (side == 0) continue;
    side =
        std::max<int64_t>((side * numerator + (truncate ? 0 : denominator / 2)) / denominator, 1);
  }
  return sides;
}

Sides by_sides(const Sides& input, const Sides& wanted) {
  if (given_count(wanted) == given_count(input)) return wanted;
  if (given_count(wanted) != 1) {
    refuse("resize: a volume takes one side or all three (WxHxD), not {}", describe(wanted));
  }
  const auto axis = static_cast<size_t>(std::ranges::max_element(wanted) - wanted.begin());
  return scaled(input, wanted[axis], input[axis], false);
}

Sides by_scale(Sides sides, double scale) {
  const bool in_range = scale > 0 && scale <= kMaxImageSide;  // False for NaN.
  if (!in_range)
    refuse("resize: the scale must be above 0 and at most {}, not {}", kMaxImageSide, scale);
  for (int64_t& side : sides) {
    if (side == 0) continue;
    side = std::max<int64_t>(std::floor(static_cast<double>(side) * scale + 0.5), 1);
  }
  return sides;
}

Sides by_fit(const Sides& input, const Sides& bounds) {
  int64_t numerator = 1;
  int64_t denominator = 1;
  for (size_t axis = 0; axis < 3; ++axis) {
    if (bounds[axis] == 0 || bounds[axis] * denominator >= numerator * input[axis]) continue;
    numerator = bounds[axis];
    denominator = input[axis];
  }
  return scaled(input, numerator, denominator, false);
}

Sides by_short_side(const Sides& input, int64_t short_side) {
  const int64_t shortest = std::min({input[0], input[1], input[2] == 0 ? input[0] : input[2]});
  return scaled(input, short_side, shortest, true);
}

Sides resized_sides(const Sides& input, const ResizeOptions& options) {
  const Sides wanted = {options.width, options.height, options.depth};
  const Sides bounds = sides_of(options.fit);
  check_sides("the size", wanted, input);
  check_sides("the size to fit", bounds, input);
  check_sides("the size", {options.short_side, 0, 0}, input);
  const std::array ways = {given_count(wanted) > 0, options.scale != 0, given_count(bounds) > 0,
                           options.short_side != 0};
  if (std::ranges::count(ways, true) != 1) {
    refuse("resize: give the size in one way: by its sides, scale, fit or short_side");
  }
  if (ways[0]) return by_sides(input, wanted);
  if (ways[1]) return by_scale(input, options.scale);
  return ways[2] ? by_fit(input, bounds) : by_short_side(input, options.short_side);
}

// torchvision takes half of the margin, rounding halves to even.
int64_t centred_start(int64_t margin) {
  return margin / 2 + (margin % 4 == 3 ? 1 : 0);
}

}  // namespace

ResizeGeometry resize_geometry(const Size& input, const ResizeOptions& options) {
  const detail::StandardFloatMode float_mode;
  const Sides from = sides_of(input);
  check_sides("the input", from, from);
  if (from[0] == 0 || from[1] == 0) refuse("resize: the input {} has no samples", describe(from));
  const Sides resized = resized_sides(from, options);
  check_sides("the result", resized, from);

  const Sides crop = sides_of(options.crop);
  check_sides("the crop", crop, from);
  Sides start{};
  Sides result = resized;
  for (size_t axis = 0; axis < 3; ++axis) {
    if (crop[axis] == 0) continue;
    if (crop[axis] > resized[axis]) {
      refuse("resize: the crop {} does not fit the resized image, {}", describe(crop),
             describe(resized));
    }
    start[axis] = centred_start(resized[axis] - crop[axis]);
    result[axis] = crop[axis];
  }
  return {size_from(resized), size_from(start), size_from(result)};
}

}  // namespace twinbit
