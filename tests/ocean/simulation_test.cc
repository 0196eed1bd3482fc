#include "twinbit/simulation.h"

#include <cmath>

#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

ShipSpec barge(double speed) {
  return {.size = {{20, 4, 8}}, .draft = 2, .speed = speed, .method = BuoyancyMethod::points};
}

ShipSpec dinghy(double x, double z) {
  return {
      .size = {{4, 1, 1.5}}, .draft = 0.25, .position = {x, z}, .method = BuoyancyMethod::points};
}

OceanSpec harbour() {
  return {.sea = {.waves = {{.amplitude = 0.1, .wavelength = 30}}},
          .ships = {barge(5), dinghy(10, 9)},
          .touches = {{.x = 12, .z = 12, .time = 3}, {.x = 8, .z = 9, .time = 0.5}},
          .step = 0.05,
          .foam = FoamSpec{.texels = 24}};
}

uint64_t surface_of(const OceanSimulation& ocean) {
  return hash(sea_grid(ocean.sea(), {0, -20, 40, 20}, ocean.time() + 0.02, 16, 16));
}

double most_roll(const OceanSpec& spec, int ship, double seconds) {
  OceanSimulation ocean(spec);
  double most = 0;
  for (; ocean.time() < seconds; ocean.step())
    most = std::max(most, std::abs(ocean.fleet().state(ship).roll));
  return most;
}

TEST(Simulation, ShipsThatAreAddedAtTheStartAreAsThoseOfTheSpec) {
  OceanSimulation whole(harbour());
  OceanSpec empty = harbour();
  empty.ships.clear();
  OceanSimulation added(empty);
  EXPECT_EQ(added.add_ship(barge(5)), 0);
  EXPECT_EQ(added.add_ship(dinghy(10, 9)), 1);
  whole.advance_to(4);
  added.advance_to(4);
  EXPECT_EQ(added.save(), whole.save());
}

TEST(Simulation, AShipThatIsAddedLaterLeavesTheRestAsTheyWere) {
  OceanSimulation ocean(harbour());
  ocean.advance_to(4);
  const std::vector<std::byte> before = ocean.save();
  EXPECT_THROW(ocean.add_ship({.size = {{4, 1, 1}}, .mass = 1e6}), Error);
  EXPECT_EQ(ocean.save(), before);

  const ShipState first = ocean.fleet().state(0);
  const uint64_t surface = surface_of(ocean);
  ShipSpec far = barge(5);
  far.position = {0, 2000};
  const int ship = ocean.add_ship(far);
  EXPECT_EQ(ocean.fleet().state(0).position, first.position);
  EXPECT_EQ(surface_of(ocean), surface);
  EXPECT_THROW(ocean.restore(before), Error);

  ocean.advance_to(8);
  EXPECT_NEAR(ocean.fleet().state(ship).position[0], 20, 0.5);
  EXPECT_NE(ocean.sea().probe(5, 2003, 8).height, Sea(harbour().sea).probe(5, 2003, 8).height);
  EXPECT_GT(std::ranges::max(ocean.foam(ship).texture().elements()), 0);
}

TEST(Simulation, TakesWholeStepsUpToATime) {
  OceanSimulation ocean({.ships = {barge(5)}, .step = 0.1});
  ocean.advance_to(0.29);
  EXPECT_DOUBLE_EQ(ocean.time(), 0.2);
  ocean.advance_to(0.3);  // 0.3 / 0.1 is just under 3.
  ocean.advance_to(0.3);
  EXPECT_DOUBLE_EQ(ocean.time(), 0.3);
  EXPECT_NEAR(ocean.fleet().state(0).position[0], 1.5, 0.01);
  EXPECT_TRUE(is_refused("cannot go back", [&] { ocean.advance_to(0.1); }));
}

TEST(Simulation, AWakeRocksABoatBesideTheTrack) {
  OceanSpec spec{.ships = {barge(5), dinghy(55, 15)}, .step = 0.05};
  EXPECT_LT(most_roll(spec, 1, 2), 0.1);
  const double roll = most_roll(spec, 1, 25);
  RecordProperty("roll", std::to_string(roll));
  EXPECT_GT(roll, 3);
  EXPECT_LT(roll, 30);
  spec.wakes = false;
  EXPECT_LT(most_roll(spec, 1, 25), 1e-3);
}

TEST(Simulation, AShipDoesNotFeelItsOwnWake) {
  OceanSimulation stirring({.ships = {barge(5)}, .step = 0.1});
  OceanSimulation calm({.ships = {barge(5)}, .step = 0.1, .wakes = false});
  stirring.advance_to(8);
  calm.advance_to(8);
  EXPECT_EQ(stirring.fleet().save(), calm.fleet().save());
  EXPECT_NE(surface_of(stirring), surface_of(calm));
}

TEST(Simulation, ShipsThatMakeNoWayLeaveNoTrace) {
  const SeaSpec swell{.water = {.current = {2, 0}}, .waves = {{.amplitude = 1, .wavelength = 60}}};
  for (const SeaSpec& sea : {SeaSpec{}, swell}) {
    OceanSimulation ocean({.sea = sea,
                           .ships = {barge(0), dinghy(10, 15)},
                           .step = 0.05,
                           .foam = FoamSpec{.texels = 16}});
    ocean.advance_to(6);
    EXPECT_EQ(ocean.sea().bounds({0, 0, 40, 40}).most, Sea(sea).bounds({0, 0, 40, 40}).most);
    EXPECT_EQ(std::ranges::max(ocean.foam(1).texture().elements()), 0);
  }
}

TEST(Simulation, TheSeaHoldsThroughoutItsStep) {
  OceanSimulation ocean({.ships = {barge(5)}, .touches = {{.x = 32, .time = 4.2}}, .step = 1});
  ocean.advance_to(4.9);
  const float at_end = ocean.sea().probe(32, 0, 5).height;
  ocean.step();
  EXPECT_GT(std::abs(at_end), 0.01);
  EXPECT_EQ(ocean.sea().probe(32, 0, 5).height, at_end);
}

TEST(Simulation, ATouchSpreadsFromNowAndIsDroppedAtLast) {
  OceanSimulation ocean({});
  const size_t empty = ocean.save().size();
  const double day = 86400;
  ocean.advance_to(30 * day);
  ocean.touch({.x = 5, .z = 5});
  EXPECT_EQ(ocean.sea().probe(5, 5, ocean.time()).height, 0);
  ocean.advance_to(30 * day + 1);
  EXPECT_LT(ocean.sea().probe(5, 5, ocean.time()).height, -0.02);
  EXPECT_EQ(ocean.sea().probe(11, 5, ocean.time()).height, 0);
  ocean.advance_to(30 * day + 7);
  EXPECT_GT(std::abs(ocean.sea().probe(11, 5, ocean.time()).height), 0.002);
  EXPECT_GT(ocean.save().size(), empty);
  ocean.advance_to(31 * day);
  EXPECT_EQ(ocean.save().size(), empty);
}

TEST(Simulation, FoamLiesBehindItsShip) {
  OceanSimulation ocean({.ships = {barge(5)}, .step = 0.1, .foam = FoamSpec{.texels = 64}});
  ocean.advance_to(6);
  const Array<float> foam = ocean.foam(0).sample(array_of<float>({2, 3}, {15, 0, 0, 45, 0, 0}));
  EXPECT_GT(foam(0), 0.3);
  EXPECT_LT(foam(1), 1e-3);
}

TEST(Simulation, NewWavesKeepTheRings) {
  OceanSimulation ocean({.touches = {Ring{}}});
  ocean.advance_to(1);
  const Sea swell({.waves = {{.wavelength = 50}}});
  const float ring = ocean.sea().probe(0, 0, 1).height;
  ocean.set_waves(swell);
  EXPECT_EQ(ocean.sea().probe(0, 0, 1).height, swell.probe(0, 0, 1).height + ring);
  EXPECT_TRUE(is_refused("current", [&] { ocean.set_waves(Sea({.water = {.current = {1, 0}}})); }));
}

TEST(Simulation, ReplaysToTheSameBits) {
  OceanSimulation first(harbour());
  first.advance_to(2);
  first.fleet().set_direction(0, 20);
  first.touch({.x = 11, .z = 8});
  const std::vector<std::byte> saved = first.save();
  const uint64_t surface = surface_of(first);
  first.advance_to(5);

  OceanSimulation second(harbour());
  second.restore(saved);
  EXPECT_EQ(second.time(), 2);
  EXPECT_EQ(surface_of(second), surface);
  second.advance_to(5);
  EXPECT_EQ(second.save(), first.save());
  EXPECT_EQ(surface_of(second), surface_of(first));
  EXPECT_NE(second.save(), saved);
}

TEST(Simulation, KeepsItsStateWhenBytesAreRefused) {
  OceanSimulation ocean(harbour());
  const std::vector<std::byte> good = ocean.save();
  ocean.advance_to(1);
  const std::vector<std::byte> before = ocean.save();
  const auto refuses = [&](std::string_view words, std::span<const std::byte> bytes) {
    return is_refused(words, [&] { ocean.restore(bytes); });
  };
  const auto flipped = [&](size_t at) {
    std::vector<std::byte> bytes = good;
    bytes[at] ^= std::byte{2};
    return bytes;
  };
  EXPECT_TRUE(refuses("not from OceanSimulation::save", {}));
  EXPECT_TRUE(refuses("not from OceanSimulation::save", ocean.foam(0).save()));
  EXPECT_TRUE(refuses("version 3", flipped(8)));
  EXPECT_TRUE(refuses("damaged", flipped(good.size() / 2)));
  EXPECT_TRUE(refuses("cut short", std::span(good).first(100)));
  OceanSpec other = harbour();
  other.sea.waves[0].direction = 10;
  EXPECT_TRUE(refuses("another sea", OceanSimulation(other).save()));
  other = harbour();
  other.ships[1].draft = 0.3;
  EXPECT_TRUE(refuses("ships", OceanSimulation(other).save()));
  EXPECT_EQ(ocean.save(), before);
}

TEST(Simulation, AStepThatWasBrokenOffCanBeTakenAgain) {
  OceanSpec spec = harbour();
  spec.ships[1].speed = 3;
  int calls = 2;
  const auto break_off_second = [&](const Choice&) {
    if (++calls == 2) throw std::runtime_error("broken off");
  };
  OceanSimulation broken(spec, {Device::cpu(), {.explain = break_off_second}});
  OceanSimulation whole(spec);
  calls = 0;
  EXPECT_THROW(broken.step(), std::runtime_error);
  EXPECT_EQ(broken.time(), 0);
  OceanSimulation restored(spec);
  restored.restore(broken.save());
  for (OceanSimulation* each : {&broken, &restored, &whole}) each->advance_to(0.2);
  EXPECT_EQ(broken.save(), whole.save());
  EXPECT_EQ(restored.save(), whole.save());
}

TEST(Simulation, RefusesWhatIsOutOfRange) {
  EXPECT_TRUE(is_refused("the step", [] { return OceanSimulation({.step = 0}); }));
  EXPECT_TRUE(is_refused("wavelength", [] {
    return OceanSimulation({.touches = {{.time = 100, .wavelength = -1}}});
  }));
  OceanSimulation ocean({.ships = {barge(0)}});
  EXPECT_TRUE(is_refused("the time", [&] { ocean.advance_to(NAN); }));
  EXPECT_TRUE(is_refused("the time", [&] { ocean.touch({.time = NAN}); }));
  EXPECT_TRUE(is_refused("no ship 1", [&] { ocean.foam(1); }));
  EXPECT_TRUE(is_refused("no foam", [&] { ocean.foam(0); }));
}

}  // namespace
}  // namespace twinbit::test
