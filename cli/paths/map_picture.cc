#include "paths/map_picture.h"

#include <algorithm>

namespace twinbit::cli {
namespace {

using Colour = std::array<uint8_t, 3>;

constexpr int kWantedSide = 1024;
constexpr int kMostScale = 32;
constexpr int kMarkMargin = 3;
constexpr int kBands = 48;
constexpr Colour kWall = {32, 35, 44};
constexpr Colour kPath = {222, 44, 44};
constexpr Colour kStart = {20, 160, 70};
constexpr Colour kGoal = {30, 90, 235};
constexpr std::array<Colour, 2> kGround = {{{244, 241, 232}, {150, 122, 84}}};
constexpr std::array<Colour, 4> kNearToFar = {
    {{255, 240, 160}, {120, 205, 150}, {60, 140, 190}, {105, 80, 170}}};

/// `share` is from 0 to 1.
Colour blend(std::span<const Colour> ramp, double share, double brightness = 1) {
  const double place = share * static_cast<double>(ramp.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), ramp.size() - 2);
  const double rest = place - static_cast<double>(below);
  Colour colour{};
  for (size_t channel = 0; channel < colour.size(); ++channel) {
    const double mixed = ramp[below][channel] * (1 - rest) + ramp[below + 1][channel] * rest;
    colour[channel] = static_cast<uint8_t>(mixed * brightness);
  }
  return colour;
}

}  // namespace

MapPicture::MapPicture(GridMap map)
    : map_(std::move(map)),
      scale_(std::clamp(kWantedSide / std::max(map_.width(), map_.height()), 1, kMostScale)),
      pixels_({int64_t{map_.height()} * scale_, int64_t{map_.width()} * scale_, 3}) {
  const std::span<const uint16_t> costs = map_.costs().elements();
  const int most = std::ranges::max(costs);
  int least = most;
  for (const int cost : costs) least = cost == 0 ? least : std::min(least, cost);
  const double spread = std::max(most - least, 1);
  for (int32_t index = 0; index < std::ssize(costs); ++index) {
    fill({index % map_.width(), index / map_.width()},
         costs[index] == 0 ? kWall : blend(kGround, (costs[index] - least) / spread));
  }
}

void MapPicture::draw_field(const View<int64_t>& distances) {
  const std::span<const int64_t> all = distances.elements();
  int64_t farthest = 1;
  for (const int64_t distance : all)
    farthest = std::max(farthest, distance == kNoPath ? 0 : distance);
  for (int32_t index = 0; index < std::ssize(all); ++index) {
    if (all[index] == kNoPath) continue;
    const double share = static_cast<double>(all[index]) / static_cast<double>(farthest);
    const bool is_dark_band = static_cast<int>(share * kBands) % 2 == 1;
    fill({index % map_.width(), index / map_.width()},
         blend(kNearToFar, share, is_dark_band ? 0.9 : 1));
  }
}

void MapPicture::draw_path(const GridPath& path) {
  for (const GridPoint cell : path.cells) fill(cell, kPath);
}

void MapPicture::mark_start(GridPoint cell) {
  fill(cell, kStart, kMarkMargin);
}

void MapPicture::mark_goal(GridPoint cell) {
  fill(cell, kGoal, kMarkMargin);
}

void MapPicture::fill(GridPoint cell, const Colour& colour, int margin) {
  const int64_t width = pixels_.shape()[1];
  const int64_t right = std::min<int64_t>((cell.x + 1) * scale_ + margin, width);
  const int64_t bottom = std::min<int64_t>((cell.y + 1) * scale_ + margin, pixels_.shape()[0]);
  for (int64_t y = std::max(cell.y * scale_ - margin, 0); y < bottom; ++y) {
    for (int64_t x = std::max(cell.x * scale_ - margin, 0); x < right; ++x)
      std::ranges::copy(colour, pixels_.data() + (y * width + x) * 3);
  }
}

}  // namespace twinbit::cli
