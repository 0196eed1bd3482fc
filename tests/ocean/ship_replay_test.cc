#include <cfenv>

#include "ocean/ships.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

Sea choppy() {
  return Sea({.water = {.current = {0.3, 0.1}},
              .waves = {{.amplitude = 0.6, .wavelength = 50, .direction = 20},
                        {.amplitude = 0.2, .wavelength = 13, .direction = 110}}});
}

/// The dinghy takes a step of 0.25 s in more parts than the others.
std::vector<ShipSpec> mixed_ships() {
  return {{.size = {{20, 4, 8}}, .draft = 2, .speed = 5, .route = {{15, 0}, {60, 40}}},
          {.size = {{2, 0.5, 1}},
           .draft = 0.2,
           .thrust = 300,
           .rudder = 10,
           .method = BuoyancyMethod::points},
          {.hull = HullKind::wigley, .size = {{30, 3, 5}}, .position = {9e4, -40}, .speed = 3}};
}

std::vector<std::byte> after_steps(Fleet& fleet, int steps) {
  const Sea sea = choppy();
  for (int step = 0; step < steps; ++step) fleet.step(sea, 0.25);
  return fleet.save();
}

class ShipBits : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(ShipBits);

TEST_P(ShipBits, AreTheSameWhateverProbesTheWater) {
  std::vector<ShipSpec> ships = mixed_ships();
  ships.pop_back();
  Fleet here(ships, choppy(), 0, device());
  Fleet on_one_thread(ships, choppy(), 0, Device::open("cpu", {.threads = 1}));
  EXPECT_EQ(after_steps(here, 1), after_steps(on_one_thread, 1));
}

TEST(ShipReplay, AShipsBitsDoNotDependOnItsFleet) {
  const std::vector<ShipSpec> ships = mixed_ships();
  Fleet together(ships, choppy());
  after_steps(together, 8);
  for (int index = 0; index < together.size(); ++index) {
    Fleet alone({ships[index]}, choppy());
    after_steps(alone, 8);
    EXPECT_EQ(alone.model_matrix(0), together.model_matrix(index));
    EXPECT_EQ(alone.state(0).velocity, together.state(index).velocity);
  }
}

TEST(ShipReplay, AShipThatJoinsLeavesTheOthersAsTheyWere) {
  const std::vector<ShipSpec> ships = mixed_ships();
  Fleet alone({ships[0]}, choppy());
  after_steps(alone, 2);
  Fleet joined = alone.with_ship(ships[1], choppy());
  ASSERT_EQ(joined.size(), 2);
  after_steps(alone, 2);
  after_steps(joined, 2);
  EXPECT_EQ(joined.time(), 1);
  EXPECT_EQ(joined.model_matrix(0), alone.model_matrix(0));
}

// Calm water keeps the hash to the ships' own arithmetic.
TEST(ShipReplay, TheBitsArePinned) {
  const Sea river({.water = {.current = {0.5, 0.25}}});
  Fleet fleet(mixed_ships(), river);
  for (int index = 0; index < fleet.size(); ++index)
    fleet.set_state(index, {.position = {0, 1, 0}, .roll = 20, .pitch = -5, .yaw = 30});
  fleet.step(river, 5);
  const std::vector<std::byte> saved = fleet.save();
  EXPECT_EQ(hash(AnyView::adopt(saved.data(), Type::uint8, {std::ssize(saved)})),
            0x6da3d51d6e79be27U);
}

TEST(ShipReplay, TheProgramsRoundingModeChangesNothing) {
  Fleet nearest(mixed_ships(), choppy());
  const Sea sea = choppy();
  std::fesetround(FE_UPWARD);
  Fleet upward(mixed_ships(), sea);
  upward.step(sea, 0.25);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(upward.save(), after_steps(nearest, 1));
}

TEST(ShipReplay, ARestoredFleetGoesOnWithTheSameBits) {
  Fleet fleet(mixed_ships(), choppy());
  fleet.set_direction(2, 40);
  const std::vector<std::byte> saved = after_steps(fleet, 10);
  const std::vector<std::byte> later = after_steps(fleet, 10);
  EXPECT_NE(later, saved);

  Fleet other(mixed_ships(), Sea());
  other.set_thrust(0, 5);
  other.restore(saved);
  EXPECT_EQ(other.time(), 2.5);
  EXPECT_EQ(after_steps(other, 10), later);
}

TEST(ShipReplay, WrongBytesAreRefusedAndChangeNothing) {
  Fleet fleet(mixed_ships(), choppy());
  const std::vector<std::byte> saved = fleet.save();
  const std::vector<std::byte> later = after_steps(fleet, 1);
  for (size_t at = 0; at < saved.size(); ++at) {
    std::vector<std::byte> damaged = saved;
    damaged[at] ^= std::byte{2};
    const char* words = at < 8 ? "not from Fleet::save" : at < 16 ? "version" : "damaged";
    EXPECT_TRUE(is_refused(words, [&] { fleet.restore(damaged); }));
    EXPECT_TRUE(is_refused("Fleet::restore", [&] { fleet.restore(std::span(saved).first(at)); }));
  }
  std::vector<ShipSpec> others = mixed_ships();
  others[0].draft = 2.1;
  EXPECT_TRUE(is_refused("other ships", [&] { fleet.restore(Fleet(others, choppy()).save()); }));
  EXPECT_EQ(fleet.save(), later);
}

TEST(ShipReplay, AFleetOfNoneKeepsTime) {
  Fleet fleet({}, Sea(), 3);
  Fleet other({}, Sea());
  other.restore(after_steps(fleet, 2));
  EXPECT_EQ(other.time(), 3.5);
}

}  // namespace
}  // namespace twinbit::test
