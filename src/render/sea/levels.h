// Where the sea's nested grids lie in a frame, and which of their tiles the camera may see.
#pragma once

#include "render/viewpoints.h"
#include "twinbit/sea.h"

namespace twinbit::detail::render {

/// A square of the water at rest. Its last row and column are not drawn, so that its cells are
/// even.
struct Level {
  dvec2 origin;  ///< In the world.
  double spacing;

  Area area(int side) const {
    const dvec2 end = origin + spacing * (side - 1);
    return {origin.x, origin.y, end.x, end.y};
  }
};

class SeaLayout {
 public:
  /// `shortest` is the shortest wavelength that is worth a grid.
  void arrange(const Sea& sea, double shortest, int side, dvec3 eye);
  /// After `arrange`, for a frame whose views are set. It leaves the levels' addresses alone.
  void describe(const Sea& sea, dvec3 eye, FrameRecord& frame);

  /// From the finest outwards.
  std::span<const Level> levels() const { return levels_; }
  /// Those that `describe` found. Nearer levels come first.
  std::span<const SeaTile> tiles() const { return tiles_; }
  static int64_t most_tiles(int side);

 private:
  void add_tiles(const FrameRecord& frame, int level, ivec2 first, ivec2 last);

  int side_ = 0;
  double shortest_ = 0;
  vec3 least_shift_{}, most_shift_{};
  std::vector<Level> levels_;
  std::vector<SeaTile> tiles_;
};

}  // namespace twinbit::detail::render
