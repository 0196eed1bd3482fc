// The polygon that walkers stay in.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "crowd/walkers/point.h"

namespace twinbit::detail::walking {

struct Clearance {
  double distance = 0;  ///< To the nearest edge.
  Point away;           ///< From it, of unit length.
};

class Ground {
 public:
  /// Throws unless the corners make a polygon that has an area and does not cross itself.
  explicit Ground(std::span<const std::array<double, 2>> corners);

  /// Twice the area over the perimeter: the width of a strip, or half the side of a square.
  double width() const { return 2 * area_ / perimeter_; }
  Point least() const { return least_; }
  Point most() const { return most_; }

  /// It takes numbers from 0 to 1, and spreads even ones evenly over the ground.
  Point point_at(double along, double across) const;
  /// In rows along x, as far apart as there is room for.
  std::vector<Point> rows_of(int64_t count) const;

  Clearance clearance_at(Point place) const;
  /// How far one can go from a place inside without closing on an edge that is within `margin`.
  double free_way(Point place, Point direction, double margin) const;

 private:
  struct Edge {
    Point from, along;  // The inside is a quarter turn from `along`, which is of unit length.
    double length;
  };

  /// A piece of the ground between two lines along x.
  struct Trapezoid {
    std::array<double, 2> z, left, right;
    double area_before;
  };

  void cut_into_trapezoids(std::span<const Point> corners);

  std::vector<Edge> edges_;
  std::vector<Trapezoid> trapezoids_;  // By z.
  double area_ = 0;
  double perimeter_ = 0;
  Point least_, most_;
};

}  // namespace twinbit::detail::walking
