// Pictures of a world, in a build that has the renderer.
#pragma once

#include <memory>

#include "twinbit/world.h"

namespace twinbit::python {

struct PictureOptions {
  Camera camera;
  Sun sun;
  int width = 0;
  int height = 0;
  int sea_grid = 0;
};

/// A drawing device and a renderer, which are slow to make and so are kept between pictures.
struct Painter;

/// RGB (height, width, 3). It makes `painter` if that is null, and only then reads `computing`.
/// Throws `device_unavailable` in a build with no renderer.
Array<uint8_t> paint(std::shared_ptr<Painter>& painter, World& world, const PictureOptions& options,
                     const Placement& computing);

}  // namespace twinbit::python
