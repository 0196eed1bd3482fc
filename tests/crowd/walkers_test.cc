#include "twinbit/walkers.h"

#include <gmock/gmock.h>

#include <limits>

#include "crowd/rigs.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using Polygon = std::vector<std::array<double, 2>>;

constexpr double kDegrees = 180 / std::numbers::pi;

/// `arm`, whose "stride" goes at 2 m/s, with a clip that goes as fast along x.
const Model& strider() {
  static const Model model = [] {
    Rig rig = arm();
    rig.clips.push_back({"sidestep", {moving(0, {0, 1}, {0, 0, 0, 2, 0, 0})}});
    return Model(rig);
  }();
  return model;
}

constexpr int kSidestep = 5;

Polygon comb() {
  return {{0, 0},  {30, 0},  {30, 20}, {24, 20}, {24, 4},
          {18, 4}, {15, 25}, {12, 4},  {3, 4},   {0, 20}};
}

/// Every kind: by root motion ahead, sideways and in a curve, by a given speed, and standing.
WalkersSpec busy(Polygon ground, int64_t count = 40) {
  return {
      .count = count,
      .clips = {{kStride, 3}, {kSidestep}, {kCorner}, {kRaise, 1, 1.5}, {kRestPose, 1, 1}, {kBend}},
      .ground = std::move(ground)};
}

Transform place_of(const Walkers& walkers, int64_t row) {
  return walkers.crowd().place(walkers.crowd().at_row(0, row));
}

/// From +x towards +z.
double facing_of(const Transform& place) {
  return 90 - 2 * std::atan2(place.rotation[1], place.rotation[3]) * kDegrees;
}

double way_between(const Transform& a, const Transform& b) {
  return std::hypot(a.position[0] - b.position[0], a.position[2] - b.position[2]);
}

/// By the parity of the edges that a ray crosses.
bool is_inside(const Polygon& polygon, const Transform& place) {
  const auto [x, y, z] = place.position;
  bool inside = false;
  for (size_t at = 0; at < polygon.size(); ++at) {
    const auto [x0, z0] = polygon[at];
    const auto [x1, z1] = polygon[(at + 1) % polygon.size()];
    inside ^= (z0 > z) != (z1 > z) && x < x0 + (x1 - x0) * (z - z0) / (z1 - z0);
  }
  return inside;
}

uint64_t hash_of(Walkers& walkers, const Placement& where = {}) {
  const Array<float> palettes = walkers.crowd().pose(PoseOutput::palette, where)[0];
  if (where.stream() != nullptr) where.stream()->wait();
  return hash(palettes);
}

TEST(Steering, BendsTheWayIntoAnArcAndThenGoesStraight) {
  Crowd crowd({strider()});
  const Character one = crowd.spawn(0);
  const Character other = crowd.spawn(0);
  crowd.play(one, {.clip = kStride, .root_motion = RootMotion::travel});
  crowd.steer(one, {.turn = 90, .seconds = 2});
  crowd.steer(other, {.turn = 90, .seconds = 2, .speed = 2});
  crowd.set_time(1);
  crowd.set_speed(other, 1);  // A change halfway leaves the rest of the turn to come.
  const double radius = 4 / (std::numbers::pi / 2);
  EXPECT_NEAR(crowd.place(one).position[0], radius * (std::sqrt(0.5) - 1), 1e-5);
  crowd.set_time(5);
  for (const Character character : {one, other}) {
    const Transform place = crowd.place(character);
    EXPECT_NEAR(place.position[0], -radius - 6, 1e-5);
    EXPECT_NEAR(place.position[2], radius, 1e-5);
    EXPECT_NEAR(facing_of(place), 180, 1e-3);
  }
  EXPECT_TRUE(is_refused("the turn is 181", [&] { crowd.steer(one, {.turn = 181}); }));
}

TEST(Walkers, StayInsideWithNoJumpAndNoSnap) {
  Polygon reversed = comb();
  std::ranges::reverse(reversed);
  const Polygon sliver{{0, 0}, {40, 30}, {39.5, 30.5}};
  const Polygon cell{{0, 0}, {0.5, 0}, {0.5, 0.5}, {0, 0.5}};
  constexpr double kFrame = 0.02;
  for (const Polygon& ground : {comb(), reversed, sliver, cell}) {
    for (const Arrangement arrangement : {Arrangement::scattered, Arrangement::rows}) {
      WalkersSpec spec = busy(ground, 12);
      spec.placement = arrangement;
      Walkers walkers(strider(), spec);
      std::vector<Transform> places(spec.count);
      for (int row = 0; row < spec.count; ++row) places[row] = place_of(walkers, row);
      double top_speed = 0, top_turn = 0, way = 0;
      for (int frame = 1; frame <= 4000; ++frame) {
        walkers.advance_to(frame * kFrame);
        for (int row = 0; row < spec.count; ++row) {
          const Transform place = place_of(walkers, row);
          ASSERT_TRUE(is_inside(ground, place))
              << row << " at " << frame << ": " << place.position[0] << ", " << place.position[2];
          way += way_between(place, places[row]);
          top_speed = std::max(top_speed, way_between(place, places[row]) / kFrame);
          top_turn = std::max(
              top_turn,
              std::abs(std::remainder(facing_of(place) - facing_of(places[row]), 360)) / kFrame);
          places[row] = place;
        }
      }
      // A steered speed starts at once, while root motion is still fading out.
      EXPECT_LT(top_speed, 4.5);
      EXPECT_LT(top_turn, 260);
      EXPECT_GT(way / (12 * 80), ground.size() > 4 ? 1.0 : 0.05);
    }
  }
}

TEST(Walkers, StayInsideAndSpreadOutOverAnHour) {
  Walkers walkers(strider(), busy(comb(), 500));
  walkers.advance_to(3600);
  int in_last_tooth = 0;
  for (int row = 0; row < 500; ++row) {
    const Transform place = place_of(walkers, row);
    ASSERT_TRUE(is_inside(comb(), place));
    in_last_tooth += place.position[0] > 24 && place.position[2] > 4 ? 1 : 0;
  }
  EXPECT_NEAR(in_last_tooth, 500. * 96 / 303, 70);  // Its share of the area.
}

TEST(Walkers, DoNotDependOnTheFrames) {
  Walkers stepped(strider(), busy(comb()));
  Walkers leapt(strider(), busy(comb()));
  for (int frame = 1; frame <= 4000; ++frame) {
    stepped.advance_to(frame / 59.0);
    if (frame % 500 != 0) continue;
    leapt.advance_to(frame / 59.0);
    EXPECT_EQ(hash_of(stepped), hash_of(leapt));
  }
}

TEST(Walkers, GoOnAsTheyWereWhenOthersComeAndGo) {
  Walkers steady(strider(), busy(comb()));
  Walkers resized(strider(), busy(comb()));
  resized.advance_to(7);
  resized.resize(5);
  EXPECT_EQ(resized.crowd().count(0), 5);
  resized.advance_to(7.5);
  resized.resize(90);
  resized.resize(40);
  for (int frame = 15; frame < 60; ++frame) resized.advance_to(frame / 2.0);
  steady.advance_to(29.5);
  EXPECT_EQ(hash_of(resized), hash_of(steady));
}

TEST(Walkers, StartInRowsAndFaceTheirDirection) {
  Walkers walkers(strider(), {.count = 6,
                              .clips = {{kStride}},
                              .ground = {{0, 0}, {300, 0}, {300, 200}, {0, 200}},
                              .elevation = 3,
                              .placement = Arrangement::rows,
                              .direction = 0});
  for (int row = 0; row < 6; ++row)
    EXPECT_THAT(place_of(walkers, row).position,
                testing::ElementsAre(50 + row % 3 * 100, 3, 50 + row / 3 * 100));
  walkers.advance_to(0.5);
  EXPECT_NEAR(place_of(walkers, 0).position[0], 51, 0.2);
  EXPECT_NEAR(place_of(walkers, 0).position[2], 50, 1e-4);
}

TEST(Walkers, KeepTheirSharesAndTheirSpeedAtAnyScale) {
  constexpr int kCount = 2000;
  Walkers walkers(strider(), {.count = kCount,
                              .clips = {{kRaise, 3, 1.5}, {kBend, 1}},
                              .ground = {{0, 0}, {900, 0}, {900, 900}, {0, 900}},
                              .scale = 0.01});
  walkers.advance_to(100);
  std::vector<Transform> before(kCount);
  for (int row = 0; row < kCount; ++row) before[row] = place_of(walkers, row);
  walkers.advance_to(100.1);
  std::vector<double> speeds;
  for (int row = 0; row < kCount; ++row) {
    const double speed = way_between(before[row], place_of(walkers, row)) / 0.1;
    if (speed > 0.01) speeds.push_back(speed);
  }
  std::ranges::sort(speeds);
  EXPECT_NEAR(speeds.size(), 0.75 * kCount, 70);
  EXPECT_NEAR(speeds[speeds.size() / 2], 1.5, 0.02);
  EXPECT_GT(speeds[speeds.size() * 9 / 10] - speeds[speeds.size() / 10], 0.1);
  EXPECT_NE(before[0].scale, before[1].scale);
}

TEST(Walkers, HaveRoomForAllByDefault) {
  const auto [least, most] = Walkers(Model(walking_figure()), {.count = 400}).bounds();
  EXPECT_NEAR(most[0] - least[0], 45, 5);
  EXPECT_NEAR(most[1] - least[1], 1.9, 0.15);
}

TEST(Walkers, RefuseWhatIsNotSound) {
  const auto refuses = [](const char* words, const WalkersSpec& spec) {
    return is_refused(words, [&] { return Walkers(strider(), spec); });
  };
  constexpr double kNan = std::numeric_limits<double>::quiet_NaN();
  EXPECT_TRUE(refuses("the count is -1", {.count = -1}));
  EXPECT_TRUE(refuses("clips are numbered", {.clips = {{9}}}));
  EXPECT_TRUE(refuses("share is 0", {.clips = {{kStride, 0}}}));
  EXPECT_TRUE(refuses("speed is -1", {.clips = {{kStride, 1, -1}}}));
  EXPECT_TRUE(refuses("at least 3", {.ground = {{0, 0}, {1, 1}, {0, 0}}}));
  EXPECT_TRUE(refuses("no area", {.ground = {{0, 0}, {1, 1}, {2, 2}}}));
  EXPECT_TRUE(refuses("crosses itself", {.ground = {{0, 0}, {9, 9}, {9, 0}, {0, 9}}}));
  EXPECT_TRUE(refuses("a corner at", {.ground = {{0, 0}, {kNan, 1}, {2, 0}}}));
  EXPECT_TRUE(refuses("the elevation", {.elevation = kNan}));
  EXPECT_TRUE(refuses("the direction", {.direction = kNan}));
  EXPECT_TRUE(refuses("the scale", {.scale = 0}));
  Walkers walkers(strider(), {.count = 0});
  walkers.advance_to(2);
  EXPECT_TRUE(is_refused("cannot go back", [&] { walkers.advance_to(1); }));
  EXPECT_TRUE(is_refused("the time", [&] { walkers.advance_to(kNan); }));
}

class WalkersOn : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(WalkersOn);

TEST_P(WalkersOn, HaveThePinnedBits) {
  Walkers walkers(strider(), busy(comb(), 300));
  walkers.advance_to(61.3);
  EXPECT_EQ(hash_of(walkers, Stream(device())), 0x554a1ca2c44bb4fU);
}

class WalkersOnAGpu : public DeviceTest {};
TWINBIT_TEST_ON(WalkersOnAGpu, "cuda", "vulkan");

TEST_P(WalkersOnAGpu, SendAFewKilobytesInAFrame) {
  Walkers walkers(strider(), {.count = 16'384, .clips = {{kStride, 4}, {kBend}}});
  const Stream stream(device());
  walkers.advance_to(40);
  hash_of(walkers, stream);
  walkers.advance_to(40.5);
  hash_of(walkers, stream);
  EXPECT_GT(walkers.crowd().bytes_sent(), 0);
  EXPECT_LT(walkers.crowd().bytes_sent() / 30, 4096);
}

}  // namespace
}  // namespace twinbit::test
