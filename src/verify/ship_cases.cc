// The proof's cases for ships. The device probes the water, and the host steps them in doubles, so
// these also show whether a compiler has kept that arithmetic.
#include <fmt/core.h>

#include <algorithm>

#include "twinbit/ships.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMatrixEntries = 12;

/// Each ship lies and heads where its row of `noise` says.
Case fleet_case(const std::vector<ShipSpec>& ships, int waves, int steps) {
  const auto work = [=](const Placement& where, const AnyView& noise, const AnyView& matrices) {
    const Array<int32_t> numbers = noise.to(Device::cpu());
    std::vector<ShipSpec> placed = ships;
    for (int64_t ship = 0; ship < std::ssize(placed); ++ship) {
      placed[ship].position = {numbers(ship, 0) * 0x1p-15, numbers(ship, 1) * 0x1p-15};
      placed[ship].direction = numbers(ship, 2) * 0x1p-24;
    }
    const Sea sea(
        {.water = {.current = {0.5, -0.25}}, .spectra = {{.sea_state = 3, .components = waves}}});
    Fleet fleet(placed, sea, 0, where.device_for(Device::cpu()));
    for (int step = 0; step < steps; ++step) fleet.step(sea, 1. / 30);
    const Array<double> found(matrices.shape());
    for (int ship = 0; ship < fleet.size(); ++ship)
      std::ranges::copy(fleet.model_matrix(ship), &found(ship, 0));
    copy(found, matrices);
  };
  const int64_t count = std::ssize(ships);
  return noise_case("ships", fmt::format("{} steps among {} waves", steps, waves), {count, 3},
                    Type::float64, {count, kMatrixEntries}, work);
}

ShipSpec barge(BuoyancyMethod method, double speed) {
  return {.size = {{20, 4, 8}}, .draft = 2, .speed = speed, .method = method};
}

}  // namespace

std::vector<Case> ship_cases(Random& random, int random_cases) {
  std::vector<Case> cases;
  for (int index = 0; index <= random_cases; ++index) {
    const auto speed = static_cast<double>(random.between(0, 8));
    const auto waves = static_cast<int>(random.between(1, 3));
    cases.push_back(fleet_case({barge(BuoyancyMethod::points, speed)}, waves, 1));
  }
  return cases;
}

std::vector<Case> pinned_ship_cases() {
  const ShipSpec launch{.size = {{6, 1.5, 2}}, .thrust = 900, .rudder = 10, .forecast = 0.1};
  const ShipSpec slender{.hull = HullKind::wigley, .size = {{30, 3, 5}}, .speed = 3};
  return {pinned(0x54f58da7b460ee33,
                 fleet_case({barge(BuoyancyMethod::hull, 5), launch, slender}, 2, 2)),
          pinned(0x99463e93897c6ebc, fleet_case({barge(BuoyancyMethod::points, 5)}, 16, 30))};
}

}  // namespace twinbit::detail
