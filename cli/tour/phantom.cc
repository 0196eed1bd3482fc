#include <algorithm>
#include <array>

#include "noise.h"
#include "tour/samples.h"

namespace twinbit::cli {
namespace {

constexpr int kSide = 160;

using Point = std::array<int64_t, 3>;  // x, y and z, from the middle of the volume.

struct Ellipsoid {
  Point centre;
  Point radii;
  int brightness;

  bool holds(const Point& point) const {
    const auto [a, b, c] = radii;
    const int64_t x = (point[0] - centre[0]) * b * c;
    const int64_t y = (point[1] - centre[1]) * a * c;
    const int64_t z = (point[2] - centre[2]) * a * b;
    return x * x + y * y + z * z <= a * b * c * a * b * c;
  }
};

// Each covers those before it.
constexpr std::array<Ellipsoid, 9> kTissues = {{{{0, 0, 0}, {58, 74, 66}, 225},
                                                {{0, 0, 0}, {53, 69, 61}, 45},
                                                {{0, 0, 0}, {50, 66, 58}, 115},
                                                {{-21, 0, -4}, {19, 48, 40}, 160},
                                                {{21, 0, -4}, {19, 48, 40}, 160},
                                                {{-13, -4, -4}, {6, 24, 14}, 35},
                                                {{13, -4, -4}, {6, 24, 14}, 35},
                                                {{0, 26, 30}, {22, 20, 14}, 180},
                                                {{0, -44, 0}, {7, 7, 7}, 235}}};

int brightness_at(const Point& point) {
  if (!kTissues.front().holds(point)) return 12;
  return std::find_if(kTissues.rbegin(), kTissues.rend(),
                      [&](const Ellipsoid& tissue) { return tissue.holds(point); })
      ->brightness;
}

}  // namespace

AnyArray phantom() {
  const AnyArray volume(Type::uint8, {kSide, kSide, kSide});
  uint8_t* voxel = View<uint8_t>(volume).data();
  for (int z = 0; z < kSide; ++z) {
    for (int y = 0; y < kSide; ++y) {
      for (int x = 0; x < kSide; ++x) {
        const int brightness = brightness_at({x - kSide / 2, y - kSide / 2, z - kSide / 2});
        const int grain = (noise_at(x, y, z) - 128) / 3;
        *voxel++ = static_cast<uint8_t>(std::clamp(brightness + grain, 0, 255));
      }
    }
  }
  return volume;
}

}  // namespace twinbit::cli
