#include "paths/gpu/fields.h"

#include "core/scratch.h"
#include "paths/field_plan.h"

namespace twinbit::detail {
namespace {

// In this order a front moves two tiles in four launches, whichever way it goes.
constexpr std::array<GridPoint, 4> kColours = {{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
// The host asks whether any tile is awake after so many launches: more as the work goes on.
constexpr uint32_t kLeastBatch = 8;
constexpr uint32_t kMostBatch = 128;
constexpr int64_t kMostGroupsAcross = 32768;

uint32_t groups_for(int64_t count, int64_t each) {
  return static_cast<uint32_t>(divide_up(count, each));
}

void launch_over(FieldKernels& kernels, FieldStage stage, const FieldLaunch& launch,
                 int64_t items) {
  const uint32_t groups = groups_for(items, kFieldThreads);
  const uint32_t rows = groups_for(groups, kMostGroupsAcross);
  kernels.launch(stage, launch, groups_for(groups, rows), rows);
}

}  // namespace

void field_gpu(Queue& queue, const FieldJob& job, FieldKernels& kernels) {
  const CostGrid& grid = job.plan.map.grid;
  FieldLaunch launch{.costs = kernels.address_of(job.costs),
                     .distances = kernels.address_of(job.distances),
                     .width = grid.width,
                     .height = grid.height};
  if (job.flow != nullptr) {
    launch.flow = kernels.address_of(job.flow);
    return launch_over(kernels, FieldStage::flow, launch, grid.cells());
  }

  const auto across = static_cast<int32_t>(divide_up(grid.width, kFieldTile));
  const auto down = static_cast<int32_t>(divide_up(grid.height, kFieldTile));
  const std::span goals = job.plan.goals;
  launch.awake_width = across + 2;
  launch.awake_words = (across + 2) * (down + 2);
  launch.goal_count = static_cast<int32_t>(goals.size());
  Scratch scratch(queue);
  auto* const awake = scratch.take<uint32_t>(launch.awake_words + 1);
  auto* const goals_there = scratch.take<GridPoint>(launch.goal_count);
  queue.upload(goals.data(), goals_there, static_cast<int64_t>(goals.size_bytes()));
  launch.awake = kernels.address_of(awake);
  launch.goals = kernels.address_of(goals_there);
  launch_over(kernels, FieldStage::clear, launch, std::max(grid.cells(), launch.awake_words + 1));
  launch_over(kernels, FieldStage::seed, launch, launch.goal_count);

  for (uint32_t last_to_wake = 0; launch.number - last_to_wake < kColours.size();) {
    const uint32_t batch = std::clamp(launch.number / 4, kLeastBatch, kMostBatch);
    for (uint32_t turn = 0; turn < batch; ++turn) {
      const GridPoint first = kColours[launch.number++ % kColours.size()];
      if (first.x >= across || first.y >= down) continue;
      launch.first_tile_x = first.x;
      launch.first_tile_y = first.y;
      kernels.launch(FieldStage::relax, launch, groups_for(across - first.x, 2),
                     groups_for(down - first.y, 2));
    }
    queue.download(awake + launch.awake_words, &last_to_wake, sizeof last_to_wake);
  }
}

}  // namespace twinbit::detail
