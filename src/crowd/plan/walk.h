// The steps down a skeleton that one output needs, and the entries that it writes.
#pragma once

#include "core/shared_table.h"
#include "crowd/model_plan.h"
#include "crowd/plan/skeleton.h"

namespace twinbit::detail {

/// A character's own scale is at most this.
inline constexpr float kMostPlaceScale = 1e6F;

struct Walk {
  Walk(const posing::PoseJob& blank, const AnyView& words) : job(blank), table(words) {}

  /// Only what does not depend on the characters is set.
  posing::PoseJob job;
  SharedTable table;
};

/// Null for a compact palette that the rig does not allow.
std::shared_ptr<const Walk> make_walk(const ModelPlan& plan, PoseOutput output);

}  // namespace twinbit::detail
