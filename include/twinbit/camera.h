// Where a picture is taken from, and in what light. y is up, x east and z south.
#pragma once

#include <array>

namespace twinbit {

/// It never rolls. If it looks straight down, north is at the top.
struct Camera {
  std::array<double, 3> position{0, 12, 60};
  std::array<double, 3> target{};
  double field_of_view = 40;  ///< From the picture's bottom to its top, in degrees.
  double exposure = 0;        ///< In stops, over what suits the light.
};

struct Sun {
  double bearing = 235;        ///< Where it stands, in degrees clockwise from north.
  double elevation = 25;       ///< Over the horizon, from 0 to 90 degrees.
  double clouds = 0.4;         ///< From 0, for a clear sky, to 1.
  double visibility = 30'000;  ///< The metres of haze that leave 2% of a contrast.

  bool operator==(const Sun&) const = default;
};

struct Ray {
  std::array<double, 3> origin{};
  std::array<double, 3> direction{};  ///< Of unit length.
};

/// The camera's own axes in the world, each of unit length.
struct CameraAxes {
  std::array<double, 3> right{}, up{}, forward{};
};

/// Throws if the camera is at its target, or has a number that is not finite or out of range.
CameraAxes axes_of(const Camera& camera);

/// Through a point of a picture, in pixels from its top left corner.
Ray ray_through(const Camera& camera, double x, double y, int width, int height);

}  // namespace twinbit
