// What the tests of worlds share.
#pragma once

#include <gmock/gmock.h>

#include "support/errors.h"
#include "twinbit/world.h"

namespace twinbit::test {

using Point = std::array<double, 3>;

inline auto is_near(const Point& point, double within = 1e-6) {
  return testing::Pointwise(testing::DoubleNear(within), point);
}

inline ShipSpec barge(double speed = 0) {
  return {.name = "barge", .size = {{20, 4, 8}}, .draft = 2, .speed = speed};
}

inline SeaSpec swell() {
  return {.waves = {{.amplitude = 1, .wavelength = 60, .direction = 50}}};
}

inline Matrix3x4 placed(float x, float y, float z, float scale = 1) {
  return {{{scale, 0, 0, x}, {0, scale, 0, y}, {0, 0, scale, z}}};
}

/// One part: the level triangle of (0, 0, 0), (1, 0, 0) and (0, 0, 1).
inline Assembly tile(const Matrix3x4& matrix = kIdentityMatrix) {
  return {
      .shapes = {{"tile",
                  {{.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, .triangles = {{0, 1, 2}}}}}},
      .parts = {{.matrix = matrix}}};
}

}  // namespace twinbit::test
