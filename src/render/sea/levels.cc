#include "render/sea/levels.h"

#include <algorithm>
#include <glm/common.hpp>

namespace twinbit::detail::render {
namespace {

// The finest level is this many of the shortest waves wide, whatever its vertices.
constexpr double kFinestWaves = 64;
// Beyond the last level the water is flat, and its waves are painted on.
constexpr double kLeastReach = 1500;
constexpr double kReachInWaveHeights = 600;

/// In cells, from the eye to the nearest that a level's edge can be.
int reach_of(int side) {
  return (side - 2) / 2 - 2;
}

double power_of_two_above(double value) {
  return std::exp2(std::ceil(std::log2(value)));
}

}  // namespace

void SeaLayout::arrange(const Sea& sea, double shortest, int side, dvec3 eye) {
  side_ = side;
  shortest_ = shortest;
  for (const Wave& wave : sea.waves())
    shortest_ = std::min(shortest_, wave.wavelength.value_or(shortest_));
  const double reach =
      std::max(kLeastReach, kReachInWaveHeights * sea.summary().significant_height);
  const double coarsest = power_of_two_above(reach / reach_of(side));
  // A level that has wholly turned into the next is left out, which changes nothing that is seen.
  const double finest = power_of_two_above(std::max(
      {kFinestWaves * shortest_ / side / 2, kHeightWeight * std::abs(eye.y) / reach_of(side),
       coarsest / (1 << (kMostSeaLevels - 1))}));

  levels_.clear();
  // NOLINTNEXTLINE(bugprone-float-loop-counter): doubling is exact.
  for (double spacing = finest; levels_.empty() || spacing <= coarsest; spacing *= 2) {
    // On a vertex of the next level, and fixed in the world, so that the water does not swim.
    const dvec2 corner = dvec2(eye.x, eye.z) - spacing * (side - 2) / 2.;
    levels_.push_back({glm::round(corner / (2 * spacing)) * 2. * spacing, spacing});
  }
}

void SeaLayout::describe(const Sea& sea, dvec3 eye, FrameRecord& frame) {
  frame.sea_side = side_;
  frame.sea_levels = static_cast<int>(levels_.size());
  const Area whole = levels_.back().area(side_);
  const Bounds bounds = sea.bounds(whole);
  least_shift_ = vector_of(bounds.least) - dvec3(whole.x0, eye.y, whole.z0);
  most_shift_ = vector_of(bounds.most) - dvec3(whole.x1, eye.y, whole.z1);

  tiles_.clear();
  const int cells = side_ - 2;
  for (int index = 0; index < frame.sea_levels; ++index) {
    const Level& level = levels_[index];
    SeaLevel& record = frame.levels[index];
    record.origin = level.origin - dvec2(eye.x, eye.z);
    record.spacing = float(level.spacing);
    record.reach = float(level.spacing * reach_of(side_));
    record.is_sharp = 4 * level.spacing <= shortest_ ? 1 : 0;
    if (index == 0) {
      add_tiles(frame, 0, {0, 0}, ivec2(cells));
      continue;
    }
    const ivec2 hole((levels_[index - 1].origin - level.origin) / level.spacing);
    const ivec2 hole_end = hole + cells / 2;
    frame.levels[index - 1].in_coarser = hole;
    add_tiles(frame, index, {0, 0}, {cells, hole.y});
    add_tiles(frame, index, {0, hole_end.y}, {cells, cells});
    add_tiles(frame, index, {0, hole.y}, {hole.x, hole_end.y});
    add_tiles(frame, index, {hole_end.x, hole.y}, {cells, hole_end.y});
  }
}

int64_t SeaLayout::most_tiles(int side) {
  const int64_t along = side / kTileCells + 3;
  return kMostSeaLevels * along * along;
}

void SeaLayout::add_tiles(const FrameRecord& frame, int level, ivec2 first, ivec2 last) {
  const SeaLevel& record = frame.levels[level];
  const auto place_of = [&](ivec2 vertex) {
    const vec2 place = record.origin + vec2(vertex) * record.spacing;
    return vec3(place.x, 0, place.y);
  };
  // A vertex slides by up to a cell as its level turns into the next.
  const auto may_show = [&](ivec2 from, ivec2 to) {
    const bool meets_horizon = level == frame.sea_levels - 1 &&
                               (std::min(from.x, from.y) == 0 || std::max(to.x, to.y) == side_ - 2);
    return meets_horizon ||
           may_see(frame.views[0], place_of(from - 1) + least_shift_, place_of(to) + most_shift_);
  };
  for (ivec2 corner = first; corner.y < last.y; corner = {first.x, corner.y + kTileCells}) {
    if (!may_show(corner, {last.x, std::min(corner.y + kTileCells, last.y)})) continue;
    for (; corner.x < last.x; corner.x += kTileCells) {
      const ivec2 end = glm::min(corner + kTileCells, last);
      if (may_show(corner, end)) tiles_.push_back({corner, end, level});
    }
  }
}

}  // namespace twinbit::detail::render
