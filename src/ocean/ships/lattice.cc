#include "ocean/ships/lattice.h"

#include <algorithm>

namespace twinbit::detail::ships {
namespace {

constexpr std::array<int, 3> kCells{16, 4, 4};
constexpr std::array<int, 3> kCoarseCells{8, 2, 2};

}  // namespace

Lattice::Lattice(const Surface& surface) : Lattice(surface, kCells) {}

Lattice Lattice::coarse(const Surface& surface, double waterline) {
  const Box box = box_of(surface);
  const double middle =
      std::clamp(waterline, box.least.y + box.size().y / 16, box.most.y - box.size().y / 16);
  // An even lattice is laid over the hull, stretched so that its waterline is at half its height.
  Surface stretched{.vertices = surface.vertices};
  for (Vector& vertex : stretched.vertices)
    vertex.y =
        (vertex.y - middle) / (vertex.y < middle ? middle - box.least.y : box.most.y - middle);
  Lattice lattice(stretched, kCoarseCells);
  for (Vector& point : lattice.points_)
    point.y = point.y < -0.5 ? box.least.y : (point.y > 0.5 ? box.most.y : middle);
  return lattice;
}

Lattice::Lattice(const Surface& surface, const std::array<int, 3>& cells)
    : strides_{(cells[1] + 1) * (cells[2] + 1), cells[2] + 1, 1} {
  const Box box = box_of(surface);
  const Vector cell = box.size() / Vector{1. * cells[0], 1. * cells[1], 1. * cells[2]};
  for (int x = 0; x <= cells[0]; ++x) {
    for (int y = 0; y <= cells[1]; ++y) {
      for (int z = 0; z <= cells[2]; ++z)
        points_.push_back(box.least + Vector{cell.x * x, cell.y * y, cell.z * z});
    }
  }
  for (const Vector& vertex : surface.vertices) {
    const std::array<double, 3> in_cells = array_of((vertex - box.least) / cell);
    Place& place = places_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const int whole = std::min(static_cast<int>(in_cells[axis]), cells[axis] - 1);
      place.first_point += whole * strides_[axis];
      place.shares[axis] = static_cast<float>(in_cells[axis] - whole);
    }
  }
}

void Lattice::interpolate(const Sample* at_points, Sample* at_vertices) const {
  for (const Place& place : places_) {
    const auto along_z = [&](const Sample* first) {
      return mixed(first[0], first[1], place.shares[2]);
    };
    const auto along_y = [&](const Sample* first) {
      return mixed(along_z(first), along_z(first + strides_[1]), place.shares[1]);
    };
    const Sample* first = at_points + place.first_point;
    *at_vertices++ = mixed(along_y(first), along_y(first + strides_[0]), place.shares[0]);
  }
}

}  // namespace twinbit::detail::ships
