// The coast and its hills: the west side of an island so large that haze hides its ends.
#include <algorithm>

#include "scenery/harbour/site.h"

namespace twinbit::detail::scenic {
namespace {

/// 0 along the harbour, and 1 well away from it.
double wildness(double z) {
  return std::max(smooth_ramp(z, 220, 900), smooth_ramp(z, -900, -1500));
}

/// The x of the shore.
double shore(double z) {
  const double bays = (rough_noise(z / 2600 + 7.3, 2.5) - 0.5) * 1100;
  const double cape = 1900 * smooth_ramp(z, -1200, -7000);
  return 45 - 170 * smooth_ramp(z, -400, -900) + bays * wildness(z) - cape;
}

/// Steps of `step` near 0, which grow by the factor `growth` until they pass `reach`.
std::vector<double> widening(double step, double growth, double reach) {
  std::vector<double> offsets{0};
  for (; offsets.back() < reach; step *= growth) offsets.push_back(offsets.back() + step);
  return offsets;
}

Color ground_color(Vector position, Vector normal) {
  const double patch = rough_noise(position.x / 420, position.z / 420);
  const Color green = blend(rgb(0x44622c), rgb(0x7c8440), smooth_ramp(patch, 0.35, 0.7));
  const Color high = blend(green, rgb(0x7f7664), smooth_ramp(normal.y, 0.8, 0.55));
  return blend(rgb(0x9a917f), high, smooth_ramp(position.y, 2, 7));
}

}  // namespace

double land_height(double x, double z) {
  const double inland = x - shore(z), wild = wildness(z);
  const double beach = mix(-14., kQuayLevel - 0.4, smooth_ramp(inland, -40, 30));
  const double foot = mix(100 - shore(z), 20., wild);
  const double ridges = 1 - std::abs(2 * rough_noise(x / 2300 + 3.1, z / 2300 + 9.4) - 1);
  const double knolls = rough_noise(x / 700, z / 700);
  const double hills = smooth_ramp(inland - foot, 0, 650) * (25 + 150 * knolls) +
                       smooth_ramp(inland - foot, 300, 2600) * 620 * ridges * ridges;
  const double ends =
      std::max(smooth_ramp(std::abs(z), 14'000, 24'000), smooth_ramp(inland, 7000, 12'000));
  return mix(beach + hills, -14., ends);
}

void add_land(Layout& layout) {
  const std::vector<double> along = widening(22, 1.036, 25'000);
  const std::vector<double> across = widening(14, 1.052, 12'100);
  std::vector<Points> rows;
  const auto add_row = [&](double z) {
    Points& row = rows.emplace_back();
    for (const double inland : across) {
      const double x = shore(z) - 40 + inland;
      row.push_back({x, land_height(x, z), z});
    }
  };
  constexpr double kMiddle = -400;
  for (size_t i = along.size() - 1; i > 0; --i) add_row(kMiddle + along[i]);
  for (const double offset : along) add_row(kMiddle - offset);

  Builder land;
  land.paint({}, Finish::country).sheet(rows).recolor([](Vector position, Vector normal) {
    return ground_color(position, normal);
  });
  layout.add_part("land", land);
}

}  // namespace twinbit::detail::scenic
