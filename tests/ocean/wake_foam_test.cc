#include <cmath>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/image.h"
#include "twinbit/wake.h"

namespace twinbit::test {
namespace {

constexpr HullSize kHull{8, 4, 1};
constexpr FoamSpec kSmall{.texels = 32, .width = 32, .half_life = 2, .spread = 0};

/// Along x at 4 m/s through the water, to end at `end`.
void sail(FoamTrail& trail, int steps, const Origin& end = {}) {
  for (int left = steps; left > 0; --left)
    trail.step({}, {.x = end.x - 2 * left, .z = end.z, .velocity = {4, 0}}, 0.5);
}

float foam_at(const FoamTrail& trail, float x, float z, const Origin& origin = {}) {
  return trail.sample(array_of<float>({1, 3}, {x, 0, z}), origin)(0);
}

/// The foam's total, and its variance along z.
std::pair<double, double> moments_of(const FoamTrail& trail) {
  const View<float> texture = trail.texture();
  double total = 0;
  double squares = 0;
  for (int row = 0; row < 32; ++row) {
    for (int column = 0; column < 32; ++column) {
      total += texture(row, column);
      squares += texture(row, column) * std::pow(trail.area().z0 + row, 2);
    }
  }
  return {total, squares / total};
}

TEST(Foam, TrailsBehindTheSternAndFollowsTheShip) {
  for (const Origin& end : {Origin{}, Origin{1e7, -1e5}}) {
    FoamTrail trail(kHull, kSmall);
    sail(trail, 20, end);
    EXPECT_NEAR((trail.area().x0 + trail.area().x1) / 2, end.x, 0.5);
    EXPECT_NEAR((trail.area().z0 + trail.area().z1) / 2, end.z, 0.5);
    EXPECT_GT(foam_at(trail, -5, 0, end), 0.95);
    EXPECT_NEAR(foam_at(trail, -11, 0, end) / foam_at(trail, -7, 0, end), std::sqrt(0.5), 1e-3);
    EXPECT_EQ(foam_at(trail, -7, 4, end), 0);
    EXPECT_EQ(foam_at(trail, 4, 0, end), 0);
    EXPECT_LT(foam_at(trail, -15.2f, 0, end), 0.02);
    EXPECT_EQ(foam_at(trail, -1e6, 0, end), 0);
  }
}

TEST(Foam, FadesAndSpreadsAlikeAtAnyStep) {
  for (const int steps : {1, 120}) {
    FoamTrail trail(kHull, {.texels = 32, .width = 32, .half_life = 2, .spread = 1});
    sail(trail, 1);
    const auto [total, variance] = moments_of(trail);
    for (int step = 0; step < steps; ++step) trail.step({}, {}, 2. / steps);
    EXPECT_NEAR(moments_of(trail).first, total / 2, total * 1e-4);
    EXPECT_NEAR(moments_of(trail).second, variance + 2, 1e-3);
  }
}

TEST(Foam, DriftsWithTheCurrentAndNeedsWay) {
  FoamTrail trail(kHull, kSmall);
  const Water stream{.current = {0, 3.25}};
  trail.step(stream, {.velocity = stream.current}, 4);
  EXPECT_EQ(moments_of(trail).first, 0);
  sail(trail, 1);
  const float fresh = foam_at(trail, -5, 0);
  trail.step(stream, {.velocity = stream.current}, 2);
  EXPECT_GT(fresh, 0.9);
  EXPECT_NEAR(foam_at(trail, -5, 6.5), fresh / 2, 1e-5);
}

TEST(Foam, LeavesTheLastTextureAloneForAStep) {
  FoamTrail trail(kHull, kSmall);
  sail(trail, 2);
  const View<float> drawn = trail.texture();
  const uint64_t before = hash(drawn);
  sail(trail, 1, {2, 0});
  EXPECT_EQ(hash(drawn), before);
  EXPECT_NE(hash(trail.texture()), before);
}

TEST(Foam, SpreadsByAShareOfTheLibrarysBoxBlur) {
  FoamTrail trail(kHull, {.texels = 24, .width = 24, .half_life = 1, .spread = 0.5});
  for (const double speed : {5, -5}) {  // Its stern is near each edge in turn.
    trail.step({}, {.x = -speed, .velocity = {speed, 0}}, 1);
    trail.step({}, {.z = -speed, .velocity = {0, speed}}, 1);
  }
  std::vector<float> expected = values_of<float>(trail.texture());
  const std::vector<float> blurred =
      values_of<float>(blur(trail.texture(), {.radius = 1, .border = Border::zero}));
  for (size_t at = 0; at < expected.size(); ++at)
    expected[at] = (expected[at] * 0.625f + blurred[at] * 0.375f) / 2;
  trail.step({}, {}, 1);
  EXPECT_GT(expected[12], 0.01);
  EXPECT_EQ(values_of<float>(trail.texture()), expected);
}

TEST(Foam, ThatWasRestoredFadesWithNoStamp) {
  FoamTrail trail(kHull, kSmall);
  FoamTrail restored(kHull, kSmall);
  sail(trail, 2);
  restored.restore(trail.save());
  for (FoamTrail* each : {&trail, &restored}) each->step({}, {}, 1);
  EXPECT_EQ(restored.save(), trail.save());
}

TEST(Foam, RefusesWhatIsOutOfRange) {
  EXPECT_TRUE(is_refused("texels", [] { return FoamTrail(kHull, {.texels = 0}); }));
  EXPECT_TRUE(is_refused("half-life", [] { return FoamTrail(kHull, {.half_life = 0}); }));
  FoamTrail trail(kHull, kSmall);
  EXPECT_TRUE(is_refused("the step", [&] { trail.step({}, {}, -1); }));
  EXPECT_TRUE(is_refused("(N, 3)", [&] { trail.sample(Array<float>({4, 2})); }));
  EXPECT_TRUE(is_refused("another spec", [&] { trail.restore(FoamTrail(kHull).save()); }));
}

class FoamOn : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(FoamOn);

TEST_P(FoamOn, GoesOnFromTheCpusStateToTheCpusBits) {
  const FoamSpec spec{.texels = 21, .width = 40};
  FoamTrail here(kHull, spec);
  FoamTrail there(kHull, spec, Stream(device()));
  sail(here, 3);
  there.restore(here.save());
  for (FoamTrail* trail : {&here, &there}) sail(*trail, 4, {8, 1});
  EXPECT_EQ(there.texture().device(), device());
  EXPECT_EQ(there.save(), here.save());
  const Array<float> place = array_of<float>({1, 3}, {1.3f, 0, 0.6f});
  EXPECT_GT(here.sample(place)(0), 0.5);
  EXPECT_EQ(hash(there.sample(place.to(device()))), hash(here.sample(place)));
}

}  // namespace
}  // namespace twinbit::test
