#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "twinbit/scenery.h"
#include "twinbit/ships.h"

namespace twinbit::test {
namespace {

ShipSpec spec_of(const ShipModel& model) {
  return {.hull = HullKind::mesh,
          .mesh = model.hull,
          .forward = ModelAxis::plus_x,
          .draft = model.draft,
          .center_of_mass = model.center_of_mass};
}

class ShipModels : public ::testing::TestWithParam<std::string> {
 protected:
  const ShipModel model = ship_model(GetParam());
};

TEST_P(ShipModels, TheHullIsCoarseAndClosed) {
  const std::span<const uint32_t> corners = model.hull.triangles.elements();
  EXPECT_LE(corners.size(), 300u);
  std::set<std::pair<uint32_t, uint32_t>> edges;
  for (size_t i = 0; i < corners.size(); ++i) {
    EXPECT_TRUE(edges.emplace(corners[i], corners[i - i % 3 + (i + 1) % 3]).second);
  }
  for (const auto& [from, to] : edges) EXPECT_TRUE(edges.contains({to, from}));
}

TEST_P(ShipModels, ItFloatsLevelAtItsDraft) {
  const Sea calm;
  Fleet fleet({spec_of(model)}, calm);
  const ShipSummary& summary = fleet.summary(0);
  EXPECT_EQ(summary.warnings, std::vector<std::string>{});
  EXPECT_GT(summary.metacentric_height, 0.05 * summary.size[2]);
  for (int i = 0; i < 600; ++i) fleet.step(calm, 0.05);
  const ShipState state = fleet.state(0);
  EXPECT_NEAR(state.roll, 0, 0.01);
  EXPECT_NEAR(state.pitch, 0, 0.01);
  const double keel = state.position[1] - model.center_of_mass[1] - summary.size[1] / 2;
  EXPECT_NEAR(keel, -model.draft, 0.01);
}

TEST_P(ShipModels, ItStaysUprightInAHardTurnAmongWaves) {
  const Sea sea({.spectra = {{.sea_state = 3, .components = 32}}});
  ShipSpec spec = spec_of(model);
  spec.speed = 6;
  spec.rudder = 35;
  Fleet fleet({spec}, sea);
  double heel = 0, turn = 0;
  for (int i = 0; i < 1200; ++i) {
    fleet.step(sea, 0.05);
    heel = std::max(heel, std::abs(fleet.state(0).roll));
    turn = std::max(turn, std::abs(fleet.state(0).yaw));
  }
  EXPECT_GT(turn, 45);
  EXPECT_LT(heel, 25);
}

TEST_P(ShipModels, ItTakesTheGivenPaint) {
  constexpr Color kPink{1, 0.25f, 0.5f};
  const auto is_pink = [&](const ShipModel& ship) {
    return std::ranges::any_of(ship.look.shapes.back().surfaces, [&](const Surface& surface) {
      return std::ranges::count(surface.paint.colors, kPink) > 0;
    });
  };
  EXPECT_FALSE(is_pink(model));
  EXPECT_TRUE(is_pink(ship_model(GetParam(), kPink)));
}

INSTANTIATE_TEST_SUITE_P(All, ShipModels, ::testing::ValuesIn(ship_model_names()),
                         [](const auto& test) {
                           return test.param.substr(0, test.param.find(' '));
                         });

}  // namespace
}  // namespace twinbit::test
