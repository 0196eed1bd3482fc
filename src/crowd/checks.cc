#include "crowd/checks.h"

#include <algorithm>

#include "core/fail.h"
#include "core/strided.h"
#include "crowd/plan/walk.h"

namespace twinbit::detail {

void check_range(const char* operation, const char* what, double value, double least, double most) {
  if (value >= least && value <= most) return;
  refuse("{}: {} is {}, but must be from {:g} to {:g}", operation, what, value, least, most);
}

int64_t checked_ticks(const char* operation, const char* what, double seconds) {
  check_range(operation, what, seconds, -1e9, 1e9);
  return posing::ticks_of(seconds);
}

int64_t checked_fade(const char* operation, double seconds) {
  check_range(operation, "the fade", seconds, 0, 1e6);
  return posing::ticks_of(seconds);
}

int64_t checked_speed(const char* operation, double speed) {
  check_range(operation, "the speed", speed, -64, 64);
  return posing::ticks_of(speed);
}

float checked_weight(const char* operation, float weight) {
  check_range(operation, "the weight", weight, 0, 1);
  return posing::as_weight(weight);
}

void check_index(const char* operation, const char* things, int64_t index, int64_t count) {
  if (index >= 0 && index < count) return;
  if (count == 0) refuse("{}: there are no {}, so {} is not one", operation, things, index);
  refuse("{}: the {} are numbered from 0 to {}, so {} is not one", operation, things, count - 1,
         index);
}

void check_clip(const char* operation, const ModelPlan& plan, int clip) {
  if (clip != kRestPose) check_index(operation, "clips", clip, std::ssize(plan.rig->clips));
}

void check_place(const char* operation, const Transform& place) {
  for (const float part : place.position) check_range(operation, "the position", part, -1e9, 1e9);
  for (const float part : place.rotation) check_range(operation, "the rotation", part, -1e9, 1e9);
  for (const float part : place.scale)
    check_range(operation, "the scale", part, -kMostPlaceScale, kMostPlaceScale);
  if (std::ranges::count(place.rotation, 0.F) == 4)
    refuse("{}: the rotation is all zeros; no rotation is (0, 0, 0, 1)", operation);
}

void check_steering(const char* operation, const Steering& steering) {
  check_range(operation, "the turn", steering.turn, -180, 180);
  check_range(operation, "the turn's time", steering.seconds, 0, 3e4);
  check_range(operation, "the speed", steering.speed, -1e9, 1e9);
}

void check_poses(const char* operation, const AnyView& poses, const Shape& shape) {
  if (poses.type() != Type::float32 || poses.shape() != shape) {
    fail(poses.type() != Type::float32 ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
         "{}: the poses are {} {}, but must be float32 {}", operation, name_of(poses.type()),
         to_string(poses.shape()), to_string(shape));
  }
  require_writable(operation, poses);
}

const Walk& checked_walk(const char* operation, const ModelPlan& plan, PoseOutput output) {
  check_index(operation, "outputs", static_cast<int>(output), std::ssize(plan.walks));
  const Walk* walk = plan.walks[static_cast<int>(output)].get();
  if (walk == nullptr) {
    refuse(
        "{}: the model has a scale that is not uniform, or a shear, which a compact palette "
        "cannot hold; use the palette of matrices",
        operation);
  }
  return *walk;
}

}  // namespace twinbit::detail
