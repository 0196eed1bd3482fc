// Posing, as the core sees it.
#pragma once

#include <span>

#include "core/plan.h"
#include "crowd/formulas/scalars.h"
#include "crowd/model_plan.h"

namespace twinbit::detail {

/// Some characters of one model.
struct Cast {
  const ModelPlan* model;
  /// int32 (N, words), packed: each a `CharacterRecord` and its layers.
  AnyView characters;
  int64_t now = 0;
  /// Or else, in host memory: one character for all, and a time for each.
  std::span<const int32_t> only_character;
  std::span<const int64_t> times;
  AnyView poses;
};

/// The arguments have been checked.
void pose_casts(const char* operation, const Placement& where, std::span<const Cast> casts,
                PoseOutput output);

posing::PoseJob part_of(const posing::PoseJob& job, const Range& range);

/// The definition's world matrix of one node, for the job's first character.
Matrix3x4 world_matrix_of(const posing::PoseJob& job, const ModelPlan& model, int node);

/// What each back end has to do. The job's poses are packed, and aligned to 16 bytes.
void pose_reference(const posing::PoseJob& job);
void pose_cpu(Queue& queue, const posing::PoseJob& job);
void pose_cuda(Queue& queue, const posing::PoseJob& job);
void pose_vulkan(Queue& queue, const posing::PoseJob& job);

}  // namespace twinbit::detail
