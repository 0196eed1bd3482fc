#include "twinbit/crowd.h"

#include "crowd/exact_pose.h"
#include "crowd/rigs.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

/// Figures and arms, which come, go and change at random.
class Battle {
 public:
  explicit Battle(int characters) {
    for (int i = 0; i < characters; ++i) spawn(i % 2);
  }

  void change(int changes) {
    crowd.set_time(crowd.time() + 0.13);
    for (int i = 0; i < changes; ++i) {
      const int kind = pick(2);
      const Character character = crowd.at_row(kind, pick(crowd.count(kind)));
      const int choice = pick(4);
      if (choice == 0) {
        crowd.remove(character);
        spawn(kind);
      } else if (choice == 1) {
        Layer layer{playback(), 0.7f, static_cast<Blend>(pick(3))};
        if (pick(2) == 0) layer.mask = 0;
        crowd.set_layer(character, pick(Crowd::kLayers), layer);
      } else {
        crowd.play(character, playback());
      }
    }
  }

  std::vector<float> poses(const Placement& where, PoseOutput output = PoseOutput::palette) {
    std::vector<float> all;
    for (const Array<float>& kind : crowd.pose(output, where)) {
      for (const float number : values_of<float>(kind)) all.push_back(number);
    }
    return all;
  }

  Crowd crowd{{Model(walking_figure()), Model(arm())}};

 private:
  int pick(int64_t count) { return static_cast<int>(random_.between(0, count - 1)); }
  Playback playback() {
    return {pick(5) - 1,
            pick(100) * 0.03,
            pick(9) * 0.3 - 0.6,
            pick(4) > 0,
            static_cast<RootMotion>(pick(3)),
            pick(3) * 0.3};
  }
  void spawn(int kind) {
    const auto x = static_cast<float>(pick(100));
    crowd.play(crowd.spawn(kind, {{x, 0, 1}, turned(1, pick(360))}), playback());
  }

  detail::Random random_{5};
};

class Crowds : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(Crowds);

TEST_P(Crowds, NeitherEarlierFramesNorTheirDevicesShow) {
  Battle watched(70), unwatched(70);
  for (int frame = 0; frame < 12; ++frame) {
    watched.change(15);
    unwatched.change(15);
    watched.poses(frame % 5 < 3 ? device() : Device::cpu());
  }
  for (const PoseOutput output : {PoseOutput::palette, PoseOutput::compact, PoseOutput::joints}) {
    EXPECT_TRUE(watched.poses(device(), output) ==
                unwatched.poses(Device::open("reference"), output));
  }
}

TEST_P(Crowds, OneCharacterAloneHasTheSameBits) {
  Battle battle(20);
  for (int frame = 0; frame < 5; ++frame) battle.change(15);
  Crowd& crowd = battle.crowd;
  const double then = crowd.time() + 0.2;
  crowd.set_time(then);
  const std::vector<float> all = battle.poses(device(), PoseOutput::joints);
  crowd.set_time(then + 7);
  for (int row = 0; row < crowd.count(0); ++row) {
    std::vector<float> alone(64 * 12);
    crowd.pose_one(crowd.at_row(0, row), alone, PoseOutput::joints, then);
    EXPECT_TRUE(std::equal(alone.begin(), alone.end(), all.begin() + row * 64 * 12)) << row;
    for (int node = 0; node < 64; node += 7) {
      const exact::Matrix world =
          exact::matrix_of(crowd.node_matrix(crowd.at_row(0, row), node, then));
      EXPECT_TRUE(exact::near(std::span(alone).subspan(12 * node, 12), world, 0)) << node;
    }
  }
}

TEST_P(Crowds, RowsBeyondTheCharactersAreLeftAlone) {
  Crowd crowd({Model(arm()), Model(arm())});
  crowd.spawn(0, {{5, 0, 0}});
  const AnyArray some = filled<float>({3, 3, 3, 4}, 7).to(device());
  const AnyArray none = filled<float>({1, 3, 3, 4}, 7).to(device());
  crowd.pose(device(), std::vector{some, none});
  EXPECT_TRUE(exact::near(exact::origin(values_of<float>(some), 2), {7, 0, 0}));
  EXPECT_EQ(std::ranges::count(values_of<float>(some), 7.f), 1 + 72);
  EXPECT_EQ(std::ranges::count(values_of<float>(none), 7.f), 36);
}

class GpuCrowds : public DeviceTest {};
TWINBIT_TEST_ON(GpuCrowds, "cuda", "vulkan");

TEST_P(GpuCrowds, AreSentOnlyWhatChanged) {
  Crowd crowd({Model(arm())});
  for (int i = 0; i < 5000; ++i) crowd.play(crowd.spawn(0), {.clip = kRaise, .start = i * 0.01});
  const auto sent = [&] {
    crowd.set_time(crowd.time() + 0.1);
    crowd.pose(PoseOutput::palette, device());
    return crowd.bytes_sent();
  };
  EXPECT_GT(sent(), 5000 * 16);
  EXPECT_LT(sent(), 256);
  for (const int row : {0, 2500, 4999}) crowd.play(crowd.at_row(0, row), {.clip = kBend});
  const int64_t three = sent();
  EXPECT_GT(three, 0);
  EXPECT_LT(three, 4096);
}

TEST(Crowd, TheLastCharacterTakesARemovedOnesRow) {
  Crowd crowd({Model(arm()), Model(arm())});
  const Character first = crowd.spawn(1), other = crowd.spawn(0), second = crowd.spawn(1);
  const Character last = crowd.spawn(1, {{9, 0, 0}});
  crowd.remove(first);
  EXPECT_EQ(crowd.count(1), 2);
  EXPECT_EQ(crowd.at_row(1, 0), last);
  EXPECT_EQ(crowd.row_of(second), 1);
  EXPECT_EQ(crowd.kind_of(other), 0);
  EXPECT_EQ(values_of<float>(crowd.pose()[1])[3], 9);

  EXPECT_NE(crowd.spawn(1), first);
  EXPECT_TRUE(crowd.has(last));
  for (const Character stale : {first, Character{}, Character{99, 0}}) {
    EXPECT_FALSE(crowd.has(stale));
    EXPECT_TRUE(is_refused("character", [&] { crowd.play(stale, {}); }));
    EXPECT_TRUE(is_refused("character", [&] { crowd.remove(stale); }));
  }
}

TEST(Crowd, RefusesBadArgumentsAndStaysAsItWas) {
  Crowd crowd({Model(arm())});
  const Character one = crowd.spawn(0);
  crowd.play(one, {.clip = kRaise, .start = 0.5});
  const std::vector<float> before = values_of<float>(crowd.pose()[0]);
  EXPECT_TRUE(is_refused("kind", [&] { crowd.spawn(1); }));
  EXPECT_TRUE(is_refused("kind", [&] { crowd.count(-1); }));
  EXPECT_TRUE(is_refused("row", [&] { crowd.at_row(0, 1); }));
  EXPECT_TRUE(is_refused("time", [&] { crowd.set_time(2e9); }));
  EXPECT_TRUE(is_refused("time", [&] { crowd.set_time(NAN); }));
  EXPECT_TRUE(is_refused("clip", [&] { crowd.play(one, {5}); }));
  EXPECT_TRUE(is_refused("speed", [&] { crowd.play(one, {.speed = 65}); }));
  EXPECT_TRUE(is_refused("speed", [&] { crowd.set_speed(one, NAN); }));
  EXPECT_TRUE(is_refused("fade", [&] { crowd.play(one, {.fade = -1}); }));
  EXPECT_TRUE(is_refused("layer", [&] { crowd.set_layer(one, 4, {}); }));
  EXPECT_TRUE(is_refused("layer", [&] { crowd.fade_layer(one, 0, 1); }));
  EXPECT_TRUE(is_refused("weight", [&] { crowd.set_layer(one, 0, {.weight = 2}); }));
  EXPECT_TRUE(is_refused("mask", [&] { crowd.set_layer(one, 0, {.mask = 1}); }));
  EXPECT_TRUE(is_refused("node", [&] { crowd.node_matrix(one, 3); }));
  EXPECT_THROW(crowd.play(one, {.start = INFINITY}), Error);
  EXPECT_THROW(crowd.spawn(0, {{NAN, 0, 0}}), Error);
  EXPECT_THROW(crowd.set_place(one, {.rotation = {0, 0, 0, 0}}), Error);
  EXPECT_THROW(crowd.reserve(0, -1), Error);
  std::vector<float> too_short(35);
  EXPECT_THROW(crowd.pose_one(one, too_short), Error);
  const Array<float> no_rows({0, 3, 3, 4}), right({1, 3, 3, 4});
  EXPECT_THROW(crowd.pose(Device::cpu(), no_rows), Error);
  EXPECT_THROW(crowd.pose(Device::cpu(), std::vector(2, right)), Error);
  EXPECT_EQ(values_of<float>(crowd.pose()[0]), before);

  crowd.set_place(one, {.scale = {1, 2, 1}});
  EXPECT_TRUE(is_refused("compact", [&] { crowd.pose(PoseOutput::compact); }));
}

}  // namespace
}  // namespace twinbit::test
