#include "arguments.h"
#include "boundary.h"
#include "device.h"
#include "twinbit/model.h"
#include "twinbit/rig_files.h"

using namespace twinbit;
using namespace twinbit::capi;

struct TwinbitModel {
  Model model;
};

namespace {

const Model& model_of(const TwinbitModel* model) {
  return required(model, "model").model;
}

PoseOptions from_c(const TwinbitPoseOptions& given) {
  static_assert(TWINBIT_REST_POSE == kRestPose);
  return {.clip = given.clip,
          .loop = given.clamp == 0,
          .root_motion = choice_of(given.root_motion, "root_motion", RootMotion::as_authored,
                                   RootMotion::travel, RootMotion::in_place),
          .output = choice_of(given.output, "output", PoseOutput::palette, PoseOutput::joints)};
}

}  // namespace

TwinbitStatus twinbit_model_load(const char* path, TwinbitModel** model) {
  return guarded([&] {
    create(model, "model", [&] { return TwinbitModel{Model(read_rig(text_of(path, "path")))}; });
  });
}

TwinbitStatus twinbit_model_create_figure(TwinbitModel** model) {
  return guarded(
      [&] { create(model, "model", [] { return TwinbitModel{Model(walking_figure())}; }); });
}

void twinbit_model_destroy(TwinbitModel* model) {
  delete model;
}

TwinbitStatus twinbit_model_get_joint_count(const TwinbitModel* model, int32_t* count) {
  return guarded(
      [&] { required(count, "count") = static_cast<int32_t>(model_of(model).palette().size()); });
}

TwinbitStatus twinbit_model_get_joint_name(const TwinbitModel* model, int32_t joint,
                                           const char** name) {
  return guarded([&] {
    const Model& ours = model_of(model);
    check_index(joint, ours.palette().size(), "joint");
    required(name, "name") = ours.rig().nodes[ours.palette()[joint].node].name.c_str();
  });
}

TwinbitStatus twinbit_model_get_clip_count(const TwinbitModel* model, int32_t* count) {
  return guarded(
      [&] { required(count, "count") = static_cast<int32_t>(model_of(model).rig().clips.size()); });
}

TwinbitStatus twinbit_model_get_clip(const TwinbitModel* model, int32_t clip, const char** name,
                                     double* duration) {
  return guarded([&] {
    const Model& ours = model_of(model);
    check_index(clip, ours.rig().clips.size(), "clip");
    required(name, "name") = ours.rig().clips[clip].name.c_str();
    required(duration, "duration") = ours.summary().clips[clip].duration;
  });
}

TwinbitStatus twinbit_model_find_clip(const TwinbitModel* model, const char* name, int32_t* clip) {
  return guarded([&] { required(clip, "clip") = model_of(model).clip(text_of(name, "name")); });
}

TwinbitStatus twinbit_model_pose(const TwinbitModel* model, const TwinbitDevice* device,
                                 const TwinbitPoseOptions* options, const double* times,
                                 size_t count, TwinbitMatrix* matrices, size_t capacity) {
  return guarded([&] {
    const Model& ours = model_of(model);
    const PoseOptions chosen = from_c(read(options, "options"));
    const int64_t characters = std::ssize(array_of(times, count, "times"));
    const size_t needed = count * ours.palette().size();
    if (array_of(matrices, capacity, "matrices").size() < needed) {
      refuse("there is room for {} matrices, but {} times of {} joints take {}", capacity, count,
             ours.palette().size(), needed);
    }
    pose(placement_of(device), ours, View<double>::adopt(times, {characters}),
         AnyView::adopt(matrices, Type::float32, pose_shape(ours, chosen.output, characters)),
         chosen);
  });
}
