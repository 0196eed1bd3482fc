#pragma once

#include "ocean/ships/sample.h"
#include "ocean/ships/surface.h"

namespace twinbit::detail::ships {

/// A probe costs far more than a triangle, and the water changes little between a detailed hull's
/// vertices. So it is probed on a lattice over the hull's box, and interpolated. In calm water,
/// where depth and pressure are linear, that is exact.
class Lattice {
 public:
  /// A hull with no more vertices than this is probed at each.
  static constexpr size_t kMostVertices = 512;

  static constexpr size_t kCoarsePoints = 81;

  explicit Lattice(const Surface& surface);
  /// Its three levels are the keel, the waterline and the top, as the pressure bends at the second.
  static Lattice coarse(const Surface& surface, double waterline);

  const std::vector<Vector>& points() const { return points_; }
  /// From a sample for each point to one for each of the surface's vertices.
  void interpolate(const Sample* at_points, Sample* at_vertices) const;

 private:
  struct Place {
    int first_point = 0;  ///< Of the cell.
    std::array<float, 3> shares{};
  };

  Lattice(const Surface& surface, const std::array<int, 3>& cells);

  std::array<int, 3> strides_;
  std::vector<Vector> points_;
  std::vector<Place> places_;
};

}  // namespace twinbit::detail::ships
