// What `Model`, `pose` and `Crowd` ask of their arguments.
#pragma once

#include "crowd/model_plan.h"
#include "twinbit/crowd.h"

namespace twinbit::detail {

void check_range(const char* operation, const char* what, double value, double least, double most);
/// Throws, calling it `what`, unless the time is within the limit.
int64_t checked_ticks(const char* operation, const char* what, double seconds);
int64_t checked_fade(const char* operation, double seconds);
/// In 2^-32.
int64_t checked_speed(const char* operation, double speed);
float checked_weight(const char* operation, float weight);

/// `things` is a plural, as in "clips".
void check_index(const char* operation, const char* things, int64_t index, int64_t count);
void check_clip(const char* operation, const ModelPlan& plan, int clip);
void check_steering(const char* operation, const Steering& steering);
void check_place(const char* operation, const Transform& place);
void check_poses(const char* operation, const AnyView& poses, const Shape& shape);
const Walk& checked_walk(const char* operation, const ModelPlan& plan, PoseOutput output);

}  // namespace twinbit::detail
