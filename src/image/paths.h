// Each kind of image work, by back end.
#pragma once

#include "core/plan.h"

namespace twinbit::detail {

extern const Paths kRecolorPaths;
extern const Paths kNormalizePaths;
extern const Paths kFilterPaths;
extern const Paths kBoxPaths;
extern const Paths kFloatBoxPaths;

void recolor_reference(Queue& queue, std::span<const Task> tasks);
void normalize_reference(Queue& queue, std::span<const Task> tasks);
void filter_reference(Queue& queue, std::span<const Task> tasks);
void box_reference(Queue& queue, std::span<const Task> tasks);
void float_box_reference(Queue& queue, std::span<const Task> tasks);

void recolor_cpu(Queue& queue, std::span<const Task> tasks);
void normalize_cpu(Queue& queue, std::span<const Task> tasks);
void filter_cpu(Queue& queue, std::span<const Task> tasks);
void box_cpu(Queue& queue, std::span<const Task> tasks);
void float_box_cpu(Queue& queue, std::span<const Task> tasks);

void recolor_cuda(Queue& queue, std::span<const Task> tasks);
void normalize_cuda(Queue& queue, std::span<const Task> tasks);
void filter_cuda(Queue& queue, std::span<const Task> tasks);
void box_cuda(Queue& queue, std::span<const Task> tasks);
void float_box_cuda(Queue& queue, std::span<const Task> tasks);

void recolor_vulkan(Queue& queue, std::span<const Task> tasks);
void normalize_vulkan(Queue& queue, std::span<const Task> tasks);
void filter_vulkan(Queue& queue, std::span<const Task> tasks);
void box_vulkan(Queue& queue, std::span<const Task> tasks);
void float_box_vulkan(Queue& queue, std::span<const Task> tasks);

}  // namespace twinbit::detail
