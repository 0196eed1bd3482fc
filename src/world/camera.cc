#include "twinbit/camera.h"

#include "core/fail.h"
#include "core/float_mode.h"
#include "world/geometry.h"
#include "world/scene_checks.h"

namespace twinbit {

using namespace detail;
using namespace world;

CameraAxes axes_of(const Camera& camera) {
  const StandardFloatMode mode;
  check_point("Camera", "the position", camera.position);
  check_point("Camera", "the target", camera.target);
  check_within("Camera", "the field of view", camera.field_of_view, 0.01, 179);
  check_within("Camera", "the exposure", camera.exposure, -64, 64);
  const Vector way = camera.target - camera.position;
  if (!(length(way) > 1e-12)) refuse("Camera: the position is at the target, so it looks nowhere");
  const Vector forward = unit(way);
  const Vector level{-forward[2], 0, forward[0]};
  const Vector right = length(level) > 1e-9 ? unit(level) : Vector{1, 0, 0};
  return {right, cross(right, forward), forward};
}

Ray ray_through(const Camera& camera, double x, double y, int width, int height) {
  const StandardFloatMode mode;
  const CameraAxes axes = axes_of(camera);
  if (width < 1 || height < 1)
    refuse("ray_through: the picture is {}x{}, and so has no pixels", width, height);
  check_within("ray_through", "x", x, -1e9, 1e9);
  check_within("ray_through", "y", y, -1e9, 1e9);
  const double pixel = 2 * tangent(camera.field_of_view / 2) / height;
  return {camera.position, unit(axes.forward + axes.right * ((x - width / 2.0) * pixel) +
                                axes.up * ((height / 2.0 - y) * pixel))};
}

}  // namespace twinbit
