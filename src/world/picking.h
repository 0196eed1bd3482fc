// Where rays meet assemblies and water.
#pragma once

#include <optional>

#include "twinbit/assembly.h"
#include "twinbit/camera.h"
#include "twinbit/sea.h"
#include "world/geometry.h"

namespace twinbit::detail::world {

/// Boxes around an assembly's shapes, and around each run of their triangles.
class Outline {
 public:
  /// The assembly must outlast it.
  explicit Outline(const Assembly& assembly);

  /// Around all parts.
  const Box& box() const { return box_; }
  /// The part that the ray meets first, from either side, if that is within `distance`, which is
  /// then shortened.
  std::optional<int64_t> first_part(const Affine& place, const Ray& ray, double& distance) const;

 private:
  struct Run {
    Box box;
    const twinbit::Surface* surface;
    size_t first, end;
  };

  struct ShapeOutline {
    Box box;
    std::vector<Run> runs;
  };

  const Assembly* assembly_;
  std::vector<ShapeOutline> shapes_;
  Box box_;
};

/// How far along the ray it first crosses the surface, from either side, if within `furthest`.
std::optional<double> distance_to_water(const Sea& sea, double time, const Ray& ray,
                                        double furthest);

}  // namespace twinbit::detail::world
