#pragma once

#include "twinbit/paths.h"

namespace twinbit::cli {

/// A map with dark walls, on which costly ground is darker. Small maps are enlarged.
class MapPicture {
 public:
  explicit MapPicture(GridMap map);

  /// Colours the cells by their distance, in bands. `distances` is packed, and in host memory.
  void draw_field(const View<int64_t>& distances);
  void draw_path(const GridPath& path);
  void mark_start(GridPoint cell);
  void mark_goal(GridPoint cell);

  const Array<uint8_t>& pixels() const { return pixels_; }

 private:
  using Colour = std::array<uint8_t, 3>;

  /// Fills the cell, and `margin` pixels around it.
  void fill(GridPoint cell, const Colour& colour, int margin = 0);

  GridMap map_;
  int scale_;
  Array<uint8_t> pixels_;
};

}  // namespace twinbit::cli
