#include "capi/c_test.h"
#include "support/shared_data.h"
#include "twinbit/model.h"
#include "twinbit/rig_files.h"

namespace twinbit::test {
namespace {

void expect_same_poses(const TwinbitModel* model, const TwinbitDevice* device,
                       const TwinbitPoseOptions& options, const Model& ours,
                       const PoseOptions& same) {
  const Array<double> times = array_of<double>({3}, {0.1, 0.45, 7.3});
  int32_t joints = 0;
  EXPECT_OK(twinbit_model_get_joint_count(model, &joints));
  std::vector<TwinbitMatrix> matrices(size_t{3} * joints);
  EXPECT_OK(twinbit_model_pose(model, device, &options, times.data(), 3, matrices.data(),
                               matrices.size()));
  EXPECT_TRUE(same_bytes(matrices, pose(ours, times, same)));
}

using CPoses = DeviceTest;
TWINBIT_TEST_ON_EVERY_DEVICE(CPoses);

TEST_P(CPoses, AreThoseOfTheLibrary) {
  const Model ours(walking_figure());
  const int run = ours.clip("run");
  const std::vector<std::pair<TwinbitPoseOptions, PoseOptions>> cases{
      {{.clip = TWINBIT_REST_POSE}, {}},
      {{.clip = run, .clamp = 1}, {.clip = run, .loop = false}},
      {{.clip = run, .root_motion = TWINBIT_ROOT_IN_PLACE},
       {.clip = run, .root_motion = RootMotion::in_place}},
      {{.clip = run, .output = TWINBIT_POSE_JOINTS, .root_motion = TWINBIT_ROOT_TRAVEL},
       {.clip = run, .root_motion = RootMotion::travel, .output = PoseOutput::joints}}};
  for (const auto& [options, same] : cases)
    expect_same_poses(figure().get(), device_named(GetParam()).get(), sized(options), ours, same);
}

using CModelFile = SharedDataTest;

TEST_F(CModelFile, HasClipsAndJointsByName) {
  const std::filesystem::path path = shared_data("characters/khronos/Fox.glb");
  TwinbitModel* loaded = nullptr;
  EXPECT_OK(twinbit_model_load(path.c_str(), &loaded));
  const Held<TwinbitModel> fox(loaded, twinbit_model_destroy);
  int32_t clips = 0, run = 0;
  const char* name = nullptr;
  double duration = 0;
  EXPECT_OK(twinbit_model_get_clip_count(loaded, &clips));
  EXPECT_OK(twinbit_model_find_clip(loaded, "Run", &run));
  EXPECT_OK(twinbit_model_get_clip(loaded, run, &name, &duration));
  EXPECT_EQ(clips, 3);
  EXPECT_STREQ(name, "Run");
  EXPECT_NEAR(duration, 1.158, 1e-3);
  EXPECT_OK(twinbit_model_get_joint_name(loaded, 2, &name));
  EXPECT_STREQ(name, "b_Hip_01");
  EXPECT_TRUE(says("Survey", twinbit_model_find_clip(loaded, "Fly", &run)));
  expect_same_poses(loaded, nullptr, sized<TwinbitPoseOptions>({.clip = run}),
                    Model(read_rig(path)), {.clip = run});
}

}  // namespace
}  // namespace twinbit::test
