// Poses of one clip, at the caller's times.
#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "core/recycled.h"
#include "crowd/character_state.h"
#include "crowd/checks.h"
#include "crowd/pose_plan.h"

namespace twinbit {
namespace {

using namespace detail;

void check_times(const AnyView& times) {
  const bool is_real = times.type() == Type::float32 || times.type() == Type::float64;
  if (is_real && times.rank() == 1) return;
  fail(is_real ? ErrorKind::invalid_argument : ErrorKind::wrong_type,
       "pose: the times are {} {}, but must be float32 or float64 (N)", name_of(times.type()),
       to_string(times.shape()));
}

template <class T>
void read_ticks(const AnyView& times, std::vector<int64_t>& ticks) {
  const T* first = static_cast<const T*>(times.address());
  for (int64_t index = 0; index < times.count(); ++index)
    ticks[index] = checked_ticks("pose", "a time", first[index * times.strides()[0]]);
}

}  // namespace

Shape pose_shape(const Model& model, PoseOutput output, int64_t characters) {
  const int64_t entries = std::ssize(model.palette());
  if (output == PoseOutput::morph_weights) return {characters, model.summary().morph_weights};
  if (output == PoseOutput::compact) return {characters, entries, 8};
  return {characters, entries, 3, 4};
}

void pose(const Placement& where, const Model& model, const AnyView& times, const AnyView& poses,
          const PoseOptions& options) {
  const StandardFloatMode mode;
  check_times(times);
  checked_walk("pose", model.plan(), options.output);
  check_poses("pose", poses, pose_shape(model, options.output, times.count()));
  CharacterState character("pose", model.plan(), 0);
  character.play({.clip = options.clip, .loop = options.loop, .root_motion = options.root_motion});

  // The stream may still be writing them.
  if (where.stream() != nullptr && !Device::cpu().reaches(times.device())) where.stream()->wait();
  const AnyView on_host = times.device().is_host() ? times : times.to(Device::cpu());
  Recycled<int64_t> ticks;
  with_memory_errors("the times", [&] { ticks.resize(times.count()); });
  (times.type() == Type::float32 ? read_ticks<float> : read_ticks<double>)(on_host, ticks);
  const Cast cast{
      .model = &model.plan(), .only_character = character.finish(), .times = ticks, .poses = poses};
  pose_casts("pose", where, {&cast, 1}, options.output);
}

Array<float> pose(const Model& model, const AnyView& times, const PoseOptions& options,
                  const Placement& where) {
  check_times(times);
  checked_walk("pose", model.plan(), options.output);
  Array<float> poses(pose_shape(model, options.output, times.count()),
                     where.stream() != nullptr ? where.stream()->device() : times.device());
  pose(where, model, times, poses, options);
  return poses;
}

}  // namespace twinbit
