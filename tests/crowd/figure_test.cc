#include "crowd/exact_pose.h"
#include "support/devices.h"
#include "twinbit/skinning.h"

namespace twinbit::test {
namespace {

TEST(WalkingFigure, IsAsDocumented) {
  const Model figure(walking_figure());
  EXPECT_EQ(figure.palette().size(), 64);
  EXPECT_EQ(figure.summary().nodes, 64);
  EXPECT_EQ(figure.summary().levels, 17);
  EXPECT_TRUE(figure.summary().allows_compact);
  for (const std::string_view name : {"walk", "run", "idle", "wave"}) {
    const ClipSummary& clip = figure.summary().clips[figure.clip(name)];
    EXPECT_EQ(clip.moving_tracks, 41) << name;
    const Transform way = figure.root_motion(figure.clip(name), 0, clip.duration);
    EXPECT_EQ(way.position[2] > 1, name == "walk" || name == "run") << name;
    EXPECT_NEAR(way.rotation[1], 0, 1e-6) << name;
  }
  const Mask& upper = figure.rig().masks[figure.mask("upper body")];
  EXPECT_EQ(upper.weights[figure.node("LeftHand")], 1);
  EXPECT_EQ(upper.weights[figure.node("LeftFoot")], 0);
  const Skinned rest = skin(figure, {pose(figure, filled<float>({1}, 0))});
  const std::vector<float> positions = values_of<float>(rest.positions);
  EXPECT_NEAR(std::ranges::max(positions), 1.8, 0.005);
}

TEST(WalkingFigure, ItsFeetNeitherSlideNorSink) {
  const Model figure(walking_figure(), {.meshes = {{"shoes"}}});
  constexpr int kFrames = 100;
  for (const auto& [name, planted] : {std::pair{"walk", 0.55}, {"run", 0.3}}) {
    Array<double> times({kFrames});
    const int clip = figure.clip(name);
    for (int i = 0; i < kFrames; ++i) {
      times.data()[i] = (3 + 1. * i / kFrames) * figure.summary().clips[clip].duration;
    }
    PoseOptions options{.clip = clip, .root_motion = RootMotion::travel};
    const auto shoes = values_of<float>(skin(figure, {pose(figure, times, options)}).positions);
    float lowest = 1;
    for (size_t y = 1; y < shoes.size(); y += 3) lowest = std::min(lowest, shoes[y]);
    EXPECT_NEAR(lowest, 0, 0.015) << name;

    options.output = PoseOutput::joints;
    const std::vector<float> joints = values_of<float>(pose(figure, times, options));
    const int toes = figure.node("LeftToes");
    const auto first = exact::origin(joints, 15 * 64 + toes);
    for (int i = 15; i < planted * kFrames; ++i) {
      const auto now = exact::origin(joints, i * 64 + toes);
      EXPECT_LT(std::hypot(now[0] - first[0], now[2] - first[2]), 0.01) << name << " " << i;
    }
  }
}

}  // namespace
}  // namespace twinbit::test
