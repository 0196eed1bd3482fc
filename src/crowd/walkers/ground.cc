#include "crowd/walkers/ground.h"

#include <algorithm>
#include <limits>

#include "core/fail.h"

namespace twinbit::detail::walking {
namespace {

constexpr size_t kMostCorners = 1024;
constexpr double kFurthest = 1e7;
constexpr double kInfinity = std::numeric_limits<double>::infinity();
// A place that rounding has put this far outside an edge counts as on it.
constexpr double kSlack = 1e-7;

double mix(double from, double to, double share) {
  return from + (to - from) * share;
}

int side_of(Point from, Point to, Point place) {
  const double area = cross(to - from, place - from);
  return area > 0 ? 1 : (area < 0 ? -1 : 0);
}

bool meet(Point a, Point b, Point c, Point d) {
  const auto overlap = [&](double Point::* axis) {
    return std::max(a.*axis, b.*axis) >= std::min(c.*axis, d.*axis) &&
           std::max(c.*axis, d.*axis) >= std::min(a.*axis, b.*axis);
  };
  return overlap(&Point::x) && overlap(&Point::z) && side_of(a, b, c) * side_of(a, b, d) <= 0 &&
         side_of(c, d, a) * side_of(c, d, b) <= 0;
}

void check_simple(std::span<const Point> corners) {
  const size_t count = corners.size();
  for (size_t one = 0; one < count; ++one) {
    for (size_t other = one + 2; other < count - (one == 0 ? 1 : 0); ++other) {
      if (!meet(corners[one], corners[one + 1], corners[other], corners[(other + 1) % count]))
        continue;
      refuse(
          "Walkers: the ground crosses itself, where the edge from ({}, {}) meets that from ({}, "
          "{})",
          corners[one].x, corners[one].z, corners[other].x, corners[other].z);
    }
  }
}

/// With no corner twice in a row, and the inside to the same hand whichever way they were listed.
std::vector<Point> checked_corners(std::span<const std::array<double, 2>> given) {
  if (given.size() > kMostCorners)
    refuse("Walkers: the ground has {} corners, and the limit is {}", given.size(), kMostCorners);
  std::vector<Point> corners;
  for (const auto& [x, z] : given) {
    const Point corner{x, z};
    const bool is_in_range = std::abs(x) <= kFurthest && std::abs(z) <= kFurthest;
    if (!is_in_range) {
      refuse("Walkers: the ground has a corner at ({}, {}), but must be within {:g} of the origin",
             corner.x, corner.z, kFurthest);
    }
    if (corners.empty() || length(corner - corners.back()) > kSlack) corners.push_back(corner);
  }
  if (corners.size() > 1 && length(corners.front() - corners.back()) <= kSlack) corners.pop_back();
  if (corners.size() < 3)
    refuse("Walkers: the ground has {} different corners, but needs at least 3", corners.size());
  check_simple(corners);
  double area = 0;
  for (size_t index = 2; index < corners.size(); ++index)
    area += cross(corners[index - 1] - corners[0], corners[index] - corners[0]);
  if (area < 0) std::ranges::reverse(corners);
  return corners;
}

}  // namespace

Ground::Ground(std::span<const std::array<double, 2>> corners) {
  const std::vector<Point> ring = checked_corners(corners);
  least_ = most_ = ring[0];
  for (size_t index = 0; index < ring.size(); ++index) {
    const Point from = ring[index];
    const Point way = ring[(index + 1) % ring.size()] - from;
    edges_.push_back({from, way * (1 / length(way)), length(way)});
    perimeter_ += length(way);
    least_ = {std::min(least_.x, from.x), std::min(least_.z, from.z)};
    most_ = {std::max(most_.x, from.x), std::max(most_.z, from.z)};
  }
  cut_into_trapezoids(ring);
  if (!(width() > 100 * kSlack))
    refuse("Walkers: the ground has no area; its corners lie on a line");
}

void Ground::cut_into_trapezoids(std::span<const Point> corners) {
  std::vector<double> levels;
  for (const Point corner : corners) levels.push_back(corner.z);
  std::ranges::sort(levels);
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  for (size_t level = 1; level < levels.size(); ++level) {
    const std::array z{levels[level - 1], levels[level]};
    std::vector<std::array<double, 2>> sides;
    for (size_t index = 0; index < corners.size(); ++index) {
      const Point a = corners[index];
      const Point b = corners[(index + 1) % corners.size()];
      if (std::min(a.z, b.z) > z[0] || std::max(a.z, b.z) < z[1]) continue;
      const auto x_at = [&](double at) { return mix(a.x, b.x, (at - a.z) / (b.z - a.z)); };
      sides.push_back({x_at(z[0]), x_at(z[1])});
    }
    std::ranges::sort(sides, {},
                      [](const auto& side) { return std::pair(side[0] + side[1], side[0]); });
    for (size_t side = 1; side < sides.size(); side += 2) {
      const auto& left = sides[side - 1];
      const auto& right = sides[side];
      trapezoids_.push_back({z, left, right, area_});
      area_ += (right[0] - left[0] + right[1] - left[1]) / 2 * (z[1] - z[0]);
    }
  }
}

Point Ground::point_at(double along, double across) const {
  const Trapezoid& piece =
      *std::prev(std::ranges::upper_bound(trapezoids_, along * area_, {}, &Trapezoid::area_before));
  // The area up to a share s of its depth is (first + (last - first) s / 2) s times that depth.
  const double first = piece.right[0] - piece.left[0];
  const double last = piece.right[1] - piece.left[1];
  const double wanted = (along * area_ - piece.area_before) / (piece.z[1] - piece.z[0]);
  const double widths =
      first + std::sqrt(std::max(0.0, first * first + 2 * (last - first) * wanted));
  const double share = widths > 0 ? std::min(2 * wanted / widths, 1.0) : 0;
  return {mix(mix(piece.left[0], piece.left[1], share), mix(piece.right[0], piece.right[1], share),
              across),
          mix(piece.z[0], piece.z[1], share)};
}

std::vector<Point> Ground::rows_of(int64_t count) const {
  std::vector<Point> places;
  if (count == 0) return places;
  const double depth = most_.z - least_.z;
  const auto share_of = [](int64_t index, double all) {
    return (static_cast<double>(index) + 0.5) / all;
  };
  for (double gap = std::sqrt(area_ / static_cast<double>(count)); std::ssize(places) < count;
       gap *= 0.98) {
    places.clear();
    const double rows = std::max(1.0, std::round(depth / gap));
    for (const Trapezoid& piece : trapezoids_) {
      auto row = static_cast<int64_t>(std::floor((piece.z[0] - least_.z) / depth * rows - 0.5));
      for (; std::ssize(places) < count; ++row) {
        const double z = least_.z + depth * share_of(row, rows);
        if (z >= piece.z[1]) break;
        if (z < piece.z[0]) continue;
        const double share = (z - piece.z[0]) / (piece.z[1] - piece.z[0]);
        const double left = mix(piece.left[0], piece.left[1], share);
        const double right = mix(piece.right[0], piece.right[1], share);
        const double seats = std::max(1.0, std::round((right - left) / gap));
        for (int64_t seat = 0; seat < static_cast<int64_t>(seats) && std::ssize(places) < count;
             ++seat)
          places.push_back({mix(left, right, share_of(seat, seats)), z});
      }
    }
  }
  return places;
}

Clearance Ground::clearance_at(Point place) const {
  double least = kInfinity;
  Point away;
  for (const Edge& edge : edges_) {
    const Point offset = place - edge.from;
    const Point gap = offset - edge.along * std::clamp(dot(offset, edge.along), 0.0, edge.length);
    if (dot(gap, gap) >= least) continue;
    least = dot(gap, gap);
    away = least > kSlack * kSlack ? gap : turned(edge.along, {0, 1});
  }
  return {std::sqrt(least), away * (1 / length(away))};
}

double Ground::free_way(Point place, Point direction, double margin) const {
  double free = kInfinity;
  for (const Edge& edge : edges_) {
    const Point offset = place - edge.from;
    const double inside = cross(edge.along, offset);
    const double closing = cross(direction, edge.along);
    if (closing > 0 && inside > -kSlack) {
      const double way = std::max(0.0, inside - margin) / closing;
      const double along = dot(offset + direction * way, edge.along);
      if (along >= 0 && along <= edge.length) free = std::min(free, way);
    }
    const double ahead = -dot(offset, direction);
    const double aside = cross(direction, offset);
    if (ahead > 0 && std::abs(aside) < margin)
      free = std::min(free, std::max(0.0, ahead - std::sqrt(margin * margin - aside * aside)));
  }
  return free < kInfinity ? free : 0;
}

}  // namespace twinbit::detail::walking
