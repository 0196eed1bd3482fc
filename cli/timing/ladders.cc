#include "timing/ladders.h"

#include <fmt/core.h>

#include <bit>
#include <memory>

#include "command.h"
#include "noise.h"
#include "twinbit/crowd.h"
#include "twinbit/image.h"
#include "twinbit/linalg.h"
#include "twinbit/sea.h"

namespace twinbit::cli {
namespace {

/// A square, or half of one, of `count` cells. That is a power of two.
Shape grid_of(int64_t count, int64_t channels) {
  const int64_t height = int64_t{1} << (std::countr_zero(static_cast<uint64_t>(count)) / 2);
  return {height, count / height, channels};
}

Rung gray_rung(int64_t pixels) {
  const Shape shape = grid_of(pixels, 3);
  return {AnyArray(Type::uint8, shape), shape.without_axis(2),
          [](const Placement& where, const AnyView& input, const AnyView& output) {
            gray(where, input, output);
          }};
}

Rung blur_rung(int64_t pixels) {
  const Shape shape = grid_of(pixels, 3);
  return {AnyArray(Type::uint8, shape), shape,
          [](const Placement& where, const AnyView& input, const AnyView& output) {
            blur(where, input, output, {.sigma = 3.0});
          }};
}

Rung resize_rung(int64_t pixels) {
  return {AnyArray(Type::uint8, grid_of(pixels, 3)), grid_of(pixels / 4, 3),
          [](const Placement& where, const AnyView& input, const AnyView& output) {
            resize(where, input, output, {.filter = Filter::bicubic});
          }};
}

/// The input holds both operands, one after the other, here and in `matmul_rung`.
Rung add_rung(int64_t count) {
  return {AnyArray(Type::float32, {2, count}),
          {count},
          [](const Placement& where, const AnyView& input, const AnyView& output) {
            add(where, input.select(0, 0), input.select(0, 1), output);
          }};
}

Rung matmul_rung(int64_t side) {
  return {AnyArray(Type::float32, {2, side, side}),
          {side, side},
          [](const Placement& where, const AnyView& input, const AnyView& output) {
            matmul(where, input.select(0, 0), input.select(0, 1), output);
          }};
}

/// The vertices are a metre apart at every size.
Rung sea_rung(int64_t vertices) {
  const Shape shape = grid_of(vertices, 6);
  const Sea sea({.spectra = {{.significant_height = 4, .peak_period = 7}}});
  const Area area{.x1 = static_cast<double>(shape[1] - 1), .z1 = static_cast<double>(shape[0] - 1)};
  return {Array<float>({0}), shape,
          [sea, area](const Placement& where, const AnyView&, const AnyView& output) {
            sea_grid(where, sea, area, 0, output);
          }};
}

/// Each character is at a moment of its own in the walk.
Rung crowd_rung(int64_t characters) {
  const Model figure(walking_figure());
  const int walk = figure.clip("walk");
  const auto crowd = std::make_shared<Crowd>(std::vector{figure});
  for (int64_t index = 0; index < characters; ++index) {
    crowd->play(crowd->spawn(0), {.clip = walk, .start = noise_at(index) / 64.});
  }
  return {Array<float>({0}), pose_shape(figure, PoseOutput::palette, characters),
          [crowd](const Placement& where, const AnyView&, const AnyView& output) {
            crowd->pose(where, output);
          }};
}

std::vector<int64_t> doublings(int64_t least, int64_t most) {
  std::vector<int64_t> sizes;
  for (int64_t size = least; size <= most; size *= 2) sizes.push_back(size);
  return sizes;
}

/// With a step between each two, for work that grows as the cube of its size.
std::vector<int64_t> half_doublings(int64_t least, int64_t most) {
  std::vector<int64_t> sizes = {least};
  for (const int64_t size : doublings(2 * least, most)) {
    sizes.insert(sizes.end(), {size / 4 * 3, size});
  }
  return sizes;
}

}  // namespace

std::vector<Ladder> choose_ladders(std::string_view filter, int64_t divisor) {
  // No array passes about 130 MB.
  const auto up_to_power = [&](int64_t least, int power) {
    return doublings(least, (int64_t{1} << power) / (divisor * divisor));
  };
  std::vector<Ladder> ladders = {
      {"gray", "RGB bytes", "pixels", up_to_power(256, 25), gray_rung},
      {"blur", "Gaussian, sigma 3", "pixels", up_to_power(256, 25), blur_rung},
      {"resize", "bicubic, to half", "input pixels", up_to_power(256, 25), resize_rung},
      {"add", "float32", "elements", up_to_power(256, 24), add_rung},
      {"matmul", "float32, square", "rows", half_doublings(8, 4096 / divisor), matmul_rung},
      {"sea", "a grid, 256 waves", "vertices", up_to_power(16, 22), sea_rung},
      {"crowd", "walking poses", "characters", up_to_power(1, 16), crowd_rung}};
  std::erase_if(
      ladders, [&](const Ladder& ladder) { return ladder.work.find(filter) == std::string::npos; });
  if (ladders.empty()) {
    throw UsageError(
        fmt::format("--only: no panel's name holds '{}'; try gray, blur, resize, add, matmul, "
                    "sea or crowd",
                    filter));
  }
  return ladders;
}

}  // namespace twinbit::cli
