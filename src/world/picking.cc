// Boxes and triangles are taken to the ray, not the ray to them, so a flattened part needs no
// inverse.
#include "world/picking.h"

namespace twinbit::detail::world {
namespace {

constexpr size_t kTrianglesInRun = 128;
// Boxes and triangles grow by this share, so that no ray slips between two by rounding.
constexpr double kOverlap = 1e-9;
constexpr double kFurthestWater = 1e6;
// A march takes water to be no steeper than this, and misses crests that are thinner than its least
// step: so many metres, and this share of the distance.
constexpr double kSteepest = 1;
constexpr double kLeastStep = 0.005;
constexpr double kLeastStepShare = 0.002;
constexpr int kHalvings = 24;

class Slabs {
 public:
  explicit Slabs(const Ray& ray) : origin_(ray.origin) {
    for (int axis = 0; axis < 3; ++axis)
      inverse_[axis] = std::abs(ray.direction[axis]) > 1e-100 ? 1 / ray.direction[axis] : 1e100;
  }

  /// The distances, from 0 to `furthest`, between which the ray is in the box.
  std::array<double, 2> span_in(const Box& box, double furthest) const {
    std::array<double, 2> span{0, furthest};
    for (int axis = 0; axis < 3; ++axis) {
      const double slack = kOverlap * (std::abs(box.least[axis]) + std::abs(box.most[axis]) + 1);
      const double one = (box.least[axis] - slack - origin_[axis]) * inverse_[axis];
      const double other = (box.most[axis] + slack - origin_[axis]) * inverse_[axis];
      span = {std::max(span[0], std::min(one, other)), std::min(span[1], std::max(one, other))};
    }
    return span;
  }

  bool meets(const Box& box, double furthest) const {
    if (box.empty()) return false;
    const auto [near, far] = span_in(box, furthest);
    return near <= far;
  }

 private:
  Vector origin_;
  Vector inverse_{};
};

/// By Möller and Trumbore's method. A miss is infinitely far.
double distance_to(const Ray& ray, const Vector& a, const Vector& b, const Vector& c) {
  const Vector across = cross(ray.direction, c - a);
  const double volume = dot(b - a, across);
  if (volume == 0) return kInfinity;
  const Vector offset = ray.origin - a;
  const Vector other = cross(offset, b - a);
  const double u = dot(offset, across) / volume;
  const double v = dot(ray.direction, other) / volume;
  const double distance = dot(c - a, other) / volume;
  return u >= -kOverlap && v >= -kOverlap && u + v <= 1 + kOverlap && distance >= 0 ? distance
                                                                                    : kInfinity;
}

}  // namespace

Outline::Outline(const Assembly& assembly) : assembly_(&assembly) {
  for (const PartShape& shape : assembly.shapes) {
    ShapeOutline& outline = shapes_.emplace_back();
    for (const twinbit::Surface& surface : shape.surfaces) {
      for (size_t first = 0; first < surface.triangles.size(); first += kTrianglesInRun) {
        Run run{{}, &surface, first, std::min(first + kTrianglesInRun, surface.triangles.size())};
        for (size_t index = run.first; index < run.end; ++index) {
          for (const uint32_t vertex : surface.triangles[index])
            run.box.add(vector_of(surface.positions[vertex]));
        }
        outline.box.add(run.box);
        outline.runs.push_back(run);
      }
    }
  }
  for (const twinbit::Part& part : assembly.parts)
    box_.add(affine_of(part.matrix).around(shapes_[part.shape].box));
}

std::optional<int64_t> Outline::first_part(const Affine& place, const Ray& ray,
                                           double& distance) const {
  const Slabs slabs(ray);
  std::optional<int64_t> found;
  if (!slabs.meets(place.around(box_), distance)) return found;
  for (int64_t index = 0; index < std::ssize(assembly_->parts); ++index) {
    const twinbit::Part& part = assembly_->parts[index];
    const ShapeOutline& shape = shapes_[part.shape];
    const Affine matrix = place.after(affine_of(part.matrix));
    if (!slabs.meets(matrix.around(shape.box), distance)) continue;
    for (const Run& run : shape.runs) {
      if (!slabs.meets(matrix.around(run.box), distance)) continue;
      const auto corner = [&](uint32_t vertex) {
        return matrix.point(vector_of(run.surface->positions[vertex]));
      };
      for (size_t triangle = run.first; triangle < run.end; ++triangle) {
        const auto [a, b, c] = run.surface->triangles[triangle];
        const double own = distance_to(ray, corner(a), corner(b), corner(c));
        if (own >= distance) continue;
        distance = own;
        found = index;
      }
    }
  }
  return found;
}

std::optional<double> distance_to_water(const Sea& sea, double time, const Ray& ray,
                                        double furthest) {
  furthest = std::min(furthest, kFurthestWater);
  const Vector end = ray.origin + ray.direction * furthest;
  const Bounds water = sea.bounds({ray.origin[0], ray.origin[2], end[0], end[2]});
  const Vector slack{kLeastStep, kLeastStep, kLeastStep};
  auto [near, far] = Slabs(ray).span_in({water.least - slack, water.most + slack}, furthest);
  if (near > far) return std::nullopt;

  const auto height_at = [&](double distance) {
    const Vector point = ray.origin + ray.direction * distance;
    return point[1] - sea.probe(point[0], point[2], time).height;
  };
  const double closing =
      std::abs(ray.direction[1]) + kSteepest * length({ray.direction[0], 0, ray.direction[2]});
  double height = height_at(near);
  const bool is_above = height > 0;
  while (near < far) {
    double next = std::min(
        far, near + std::max(std::abs(height) / closing, kLeastStep + kLeastStepShare * near));
    height = height_at(next);
    if ((height > 0) != is_above) {
      for (int halving = 0; halving < kHalvings; ++halving) {
        const double middle = (near + next) / 2;
        ((height_at(middle) > 0) == is_above ? near : next) = middle;
      }
      return next;
    }
    near = next;
  }
  return std::nullopt;
}

}  // namespace twinbit::detail::world
