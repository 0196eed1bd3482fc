#include "world/framing.h"

#include <numbers>

namespace twinbit::detail::world {
namespace {

constexpr Vector kUp{0, 1, 0};
constexpr double kAspect = 1.5;
constexpr double kFill = 0.9;  // Of the picture's width or height, at the most.
constexpr double kOffBroadside = 32;
constexpr double kNearest = 0.005;  // Past the renderer's near plane.
constexpr double kSmallest = 1e-3;

/// From a bearing, and downwards.
Vector looking_from(double bearing, double pitch) {
  return {-sine(bearing) * cosine(pitch), -sine(pitch), cosine(bearing) * cosine(pitch)};
}

/// Of the four three-quarter views of the longer side, that which has the sun over its shoulder.
double bearing_for(const Box& subject, const Sun& sun) {
  const double broadside = subject.size()[0] >= subject.size()[2] ? 0 : 90;
  const std::array bearings{broadside + kOffBroadside, broadside - kOffBroadside,
                            broadside + 180 + kOffBroadside, broadside + 180 - kOffBroadside};
  return std::ranges::max(bearings, {},
                          [&](double bearing) { return cosine(bearing - (sun.bearing - 40)); });
}

}  // namespace

Framing::Framing(const CameraSpec& spec, const Sun& sun, const Sea& sea, const Box& subject)
    : spec_(spec) {
  const auto [significant_height, period, pinch, factor] = sea.summary();
  // A random sea's crests pass 1.25 significant heights about once in 270,000 waves.
  least_height_ = 1.2 * std::min(sea.bounds({}).most[1], 1.25 * significant_height);
  const double wavelength = sea.water().gravity * period * period / (2 * std::numbers::pi);
  height_for_sea_ =
      significant_height > 0 ? std::max(2.5 * significant_height, wavelength / 14) : 4;
  // The horizon stays in the picture. A sea alone is seen almost against the sun, for its glitter.
  const double view = std::min(spec.field_of_view, 60.0);
  forward_ = subject.empty() ? looking_from(sun.bearing + 180 - 0.45 * view, 0.24 * view)
                             : looking_from(bearing_for(subject, sun), 0.36 * view);
}

double Framing::distance_for(const Box& subject, const Vector& target) const {
  if (subject.empty()) return std::max(height_for_sea_ - target[1], height_for_sea_) / -forward_[1];
  const Vector right = unit(cross(forward_, kUp));
  const Vector up = cross(right, forward_);
  const double slope = kFill * tangent(spec_.field_of_view / 2);
  double distance = std::max((least_height_ - target[1]) / -forward_[1], kSmallest);
  for (int corner = 0; corner < 8; ++corner) {
    Vector offset{};
    for (int axis = 0; axis < 3; ++axis)
      offset[axis] =
          ((corner >> axis & 1) != 0 ? subject.most : subject.least)[axis] - target[axis];
    const double aside =
        std::max(std::abs(dot(offset, right)) / kAspect, std::abs(dot(offset, up)));
    distance = std::max(distance, std::max(aside / slope, kNearest) - dot(offset, forward_));
  }
  return distance;
}

Camera Framing::camera(const Box& subject, const Vector& anchor, double time) const {
  Camera camera{.field_of_view = spec_.field_of_view, .exposure = spec_.exposure};
  if (spec_.position) camera.position = anchor + *spec_.position;
  if (spec_.target) {
    camera.target = anchor + *spec_.target;
  } else if (!subject.empty()) {
    camera.target = subject.middle();
  } else if (spec_.position) {
    const double height = std::max(std::abs(camera.position[1]), kSmallest);
    camera.target = camera.position + forward_ * (height / -forward_[1]);
  }
  if (!spec_.position) {
    camera.position = camera.target - forward_ * distance_for(subject, camera.target);
  } else if (!spec_.target && length(camera.target - camera.position) < kSmallest) {
    camera.target = camera.position + forward_;
  }
  if (const double angle = spec_.orbit * std::max(time - spec_.time, 0.0); angle != 0)
    camera.position = camera.target + rotated(camera.position - camera.target, kUp, -angle);
  return camera;
}

}  // namespace twinbit::detail::world
