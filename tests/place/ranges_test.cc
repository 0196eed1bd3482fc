// Splits, memory limits, progress and cancelling.
#include <gmock/gmock.h>

#include "support/devices.h"
#include "support/errors.h"
#include "support/faulty_device.h"
#include "twinbit/crowd.h"
#include "twinbit/image.h"
#include "twinbit/kernel.h"
#include "twinbit/linalg.h"
#include "twinbit/skinning.h"

namespace twinbit::test {
namespace {

class Ranges : public testing::Test {
 protected:
  PlacementOptions heard(PlacementOptions options = {}) {
    options.explain = [this](const Choice& made) { choice = made; };
    return options;
  }

  FaultyProcessor& other = FaultyProcessor::make();
  Choice choice;
};

TEST_F(Ranges, AVolumeKeepsToTheMemoryLimit) {
  const Array<uint8_t> volume = counting<uint8_t>({40, 200, 50});
  const BlurOptions options{.radius = 2, .layout = Layout::dhw};
  const AnyArray blurred = blur(volume, options, {other.device(), heard({.memory_limit = 40'000})});
  EXPECT_EQ(hash(blurred), hash(blur(volume, options)));
  EXPECT_LE(other.most_in_use, 40'000);
  EXPECT_LT(other.uploaded, 2 * volume.bytes());
  EXPECT_GE(choice.ranges, 20);
}

TEST_F(Ranges, WhatAllRangesNeedIsSentOnce) {
  const Array<int32_t> a = counting<int32_t>({2048, 30});
  const Array<int32_t> b = counting<int32_t>({30, 100});
  EXPECT_EQ(hash(matmul(a, b, {other.device(), {.memory_limit = 100'000}})), hash(matmul(a, b)));
  EXPECT_EQ(other.uploaded, a.bytes() + b.bytes());
  EXPECT_LE(other.most_in_use, 100'000);
}

TEST_F(Ranges, BothFactorsMayBeLargerThanTheLimit) {
  const Array<int32_t> a = counting<int32_t>({100, 200});
  const Array<int32_t> b = counting<int32_t>({200, 90});
  EXPECT_EQ(hash(matmul(a, b, {other.device(), {.memory_limit = 30'000}})), hash(matmul(a, b)));
  EXPECT_LE(other.most_in_use, 30'000);
}

TEST_F(Ranges, ALimitThatNoRangeFitsIsNamed) {
  const Array<uint8_t> image = counting<uint8_t>({50, 1000});
  EXPECT_TRUE(fails_with(ErrorKind::out_of_memory, "needs 12000 bytes", [&] {
    blur(image, {.radius = 5}, {other.device(), {.memory_limit = 5000}});
  }));
}

TEST_F(Ranges, ASumIsCutBetweenItsBlocks) {
  const Array<float> values({300'001});
  for (int64_t index = 0; index < values.count(); ++index)
    values(index) = 1 / static_cast<float>(1 + index % 977);
  const float expected = sum(values, Device::open("reference"));
  EXPECT_EQ(sum(values, {other.device(), heard({.memory_limit = 200'000})}), expected);
  EXPECT_LE(other.most_in_use, 200'000);
  EXPECT_GE(choice.ranges, 7);
  const Placement where =
      Placement::split({Device::cpu(), other.device()}, heard({.shares = {1, 1}}));
  EXPECT_EQ(sum(values, where), expected);
  EXPECT_EQ(choice.shares.size(), 2);
}

TEST_F(Ranges, SharesCanBePinned) {
  const Array<float> values = counting<float>({100'000});
  const Placement where =
      Placement::split({Device::cpu(), other.device()}, heard({.shares = {3, 1}}));
  EXPECT_EQ(hash(add(values, values, where)), hash(add(values, values, Device::cpu())));
  ASSERT_EQ(choice.shares.size(), 2);
  EXPECT_EQ(choice.shares[1].first, other.device());
  EXPECT_NEAR(choice.shares[1].second, 0.25, 0.01);
  add(values, values, Placement::split({Device::cpu(), other.device()}, heard({.shares = {0, 1}})));
  EXPECT_THAT(choice.shares, testing::ElementsAre(testing::Pair(other.device(), 1)));
}

TEST_F(Ranges, ASplitCrowdSendsOnlyItsChanges) {
  Crowd crowd({Model(walking_figure())});
  for (int index = 0; index < 200; ++index)
    crowd.play(crowd.spawn(0), {.clip = index % 4, .start = index * 0.1});
  const Placement where = Placement::split({Device::cpu(), other.device()}, {.shares = {1, 1}});
  const auto agrees = [&] {
    return hash(crowd.pose(PoseOutput::palette, Device::cpu())[0]) ==
           hash(crowd.pose(PoseOutput::palette, where)[0]);
  };
  EXPECT_TRUE(agrees());
  const int64_t at_first = other.uploaded;
  crowd.play(crowd.at_row(0, 190), {.clip = 0});
  EXPECT_TRUE(agrees());
  EXPECT_LT(other.uploaded - at_first, 200);
}

TEST_F(Ranges, SkinningIsCutByCharacter) {
  const Model figure(walking_figure());
  const Poses poses{pose(figure, counting<float>({30}), {.clip = 0})};
  const Placement where(other.device(), {.memory_limit = 100'000});
  const Skinned skinned = skin(figure, poses, where);
  const Skinned expected = skin(figure, poses, Device::cpu());
  EXPECT_EQ(hash(skinned.positions), hash(expected.positions));
  EXPECT_EQ(hash(skinned.normals), hash(expected.normals));
  EXPECT_LT(other.uploaded, skinned.positions.bytes());
}

// By its plan this takes seconds, so it is cut into many ranges.
TEST(Progress, RisesAndCanCancel) {
  const AnyView ones = filled<double>({1}, 1).select(0, 0).add_axis(0, 4000).add_axis(0, 4000);
  std::vector<double> shares;
  const Placement where(Device::cpu(), {.threads = 1, .progress = [&](double share) {
                                          shares.push_back(share);
                                          return shares.size() < 2;
                                        }});
  EXPECT_TRUE(fails_with(ErrorKind::cancelled, "matmul", [&] { matmul(ones, ones, where); }));
  ASSERT_EQ(shares.size(), 2);
  EXPECT_GT(shares[0], 0);
  EXPECT_GT(shares[1], shares[0]);
  EXPECT_LT(shares[1], 0.2);
}

TEST(PlacementNames, AreChecked) {
  EXPECT_TRUE(is_refused("each side of '+'", [] { Placement::parse("cpu+"); }));
  EXPECT_TRUE(is_refused("each side of '+'", [] { Placement::parse("auto+cpu"); }));
  EXPECT_TRUE(is_refused("cpu is named twice", [] { Placement::parse("cpu+cpu"); }));
  EXPECT_TRUE(is_refused("'gpu' is no device", [] { Placement::parse("cpu+gpu"); }));
  EXPECT_TRUE(
      is_refused("3 shares", [] { Placement::parse("cpu+reference", {.shares = {1, 1, 1}}); }));
  EXPECT_TRUE(
      is_refused("negative", [] { Placement::parse("cpu+reference", {.shares = {2, -1}}); }));
}

class Split : public DeviceTest {};
TWINBIT_TEST_ON(Split, "reference", "cuda", "vulkan");

TEST_P(Split, LargeWorkHasTheCpusBitsHoweverItIsShared) {
  const Array<uint8_t> image = counting<uint8_t>({1500, 1000, 3});
  const uint64_t expected = hash(blur(image, {.radius = 1}, Device::cpu()));
  const AnyArray pinned = AnyArray::pinned(image.type(), image.shape(), device());
  copy(image, pinned);
  for (const Placement& where :
       {Placement(device()), Placement(device(), {.memory_limit = 1 << 20}),
        Placement::split({Device::cpu(), device()}),
        Placement::split({device(), Device::cpu()}, {.shares = {1, 2}})}) {
    for (const AnyView& input : {AnyView(image), AnyView(pinned), AnyView(image.to(device()))})
      EXPECT_EQ(hash(blur(input, {.radius = 1}, where)), expected);
  }
}

TEST_F(Ranges, ProgressLeavesEachThreadAGrainOfAWideBlur) {
  const int threads = Device::open("cpu", {.threads = 2}).threads();
  if (threads < 2) GTEST_SKIP() << "there is one core";
  // Four windows of rows, and long enough to be reported on.
  const Array<uint8_t> image = counting<uint8_t>({4 * 401, 8000});
  const auto go_on = [](double /*share*/) { return true; };
  blur(image, {.sigma = 50.0}, {Device::cpu(), heard({.threads = threads, .progress = go_on})});
  EXPECT_LE(choice.ranges, 2);
}

}  // namespace
}  // namespace twinbit::test
