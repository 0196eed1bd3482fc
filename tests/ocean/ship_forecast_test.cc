// Ships that take forecasts, beside those that ask the sea in every stage.
#include "ocean/ships.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

constexpr double kStep = 1. / 60;

Sea lively() {
  return Sea(
      {.spectra = {
           {.significant_height = 1.5, .peak_period = 6, .direction = 130, .components = 12}}});
}

ShipSpec with_forecast(ShipSpec ship, double seconds = 0.1) {
  ship.forecast = seconds;
  return ship;
}

std::vector<ShipSpec> ships() {
  return {
      {.size = {{20, 4, 8}}, .draft = 2, .speed = 5},
      {.hull = HullKind::wigley, .size = {{30, 3, 5}}, .position = {40, 9}, .speed = 3},
      {.size = {{4, 1, 2}}, .draft = 0.3, .position = {-7, 3}, .method = BuoyancyMethod::points}};
}

TEST(ShipForecast, KeepsCloseToTheExactMotion) {
  for (const ShipSpec& ship : ships()) {
    const Track exact = sail(ship, lively(), 15, kStep);
    const Track foreseen = sail(with_forecast(ship), lively(), 15, kStep);
    const auto error_in = [&](const auto& value) {
      double most = 0;
      for (size_t at = 0; at < exact.size(); ++at)
        most = std::max(most,
                        std::abs(std::invoke(value, exact[at]) - std::invoke(value, foreseen[at])));
      return most / late_amplitude(exact, value);
    };
    EXPECT_GT(error_in(height_of), 0);
    EXPECT_LT(error_in(height_of), 0.03);
    EXPECT_LT(error_in(&ShipState::pitch), 0.06);
    EXPECT_LT(error_in(&ShipState::roll), 0.15);
  }
}

TEST(ShipForecast, ChangesNothingInCalmWater) {
  Fleet fleet({barge(), with_forecast(barge(), 1)}, Sea());
  for (const int ship : {0, 1})
    fleet.set_state(ship, {.position = {0, 1, 0}, .roll = 20, .pitch = -5});
  for (int step = 0; step < 200; ++step) fleet.step(Sea(), kStep);
  EXPECT_NEAR(height_of(fleet.state(0)), height_of(fleet.state(1)), 1e-5);
  EXPECT_NEAR(fleet.state(0).roll, fleet.state(1).roll, 1e-4);
}

TEST(ShipForecast, IsDroppedByALongStepAndByANewState) {
  const ShipSpec boat = ships().back();
  Fleet fleet({boat, with_forecast(boat)}, lively());
  fleet.step(lively(), 0.2);
  EXPECT_EQ(fleet.model_matrix(0), fleet.model_matrix(1));
  fleet.step(lively(), kStep);
  for (const int ship : {0, 1}) fleet.set_state(ship, {.position = {25, 0.2, 0}});
  fleet.step(lively(), kStep);
  EXPECT_NEAR(fleet.state(0).velocity[1], fleet.state(1).velocity[1], 1e-3);
  EXPECT_TRUE(is_refused("forecast", [&] { return Fleet({with_forecast(boat, 2)}, Sea()); }));
}

TEST(ShipForecast, IsSavedAndDoesNotDependOnTheFleet) {
  std::vector<ShipSpec> specs = ships();
  for (ShipSpec& ship : specs) ship.forecast = 0.1;
  Fleet fleet(specs, lively());
  Fleet restored(specs, Sea());
  Fleet alone({specs[1]}, lively());
  sail(fleet, lively(), 9 * kStep, kStep);
  restored.restore(fleet.save());
  for (Fleet* each : {&fleet, &restored}) sail(*each, lively(), 9 * kStep, kStep);
  sail(alone, lively(), 18 * kStep, kStep);
  EXPECT_EQ(restored.save(), fleet.save());
  EXPECT_EQ(alone.model_matrix(0), fleet.model_matrix(1));
  EXPECT_TRUE(is_refused("other ships", [&] { Fleet(ships(), Sea()).restore(fleet.save()); }));
}

}  // namespace
}  // namespace twinbit::test
