#pragma once

#include "core/plan.h"
#include "paths/map_data.h"

namespace twinbit::detail {

/// A whole field, which cannot be cut. Its inputs are the costs, and for a flow the distances.
struct FieldPlan final : Plan {
  static constexpr double kDistanceNanoseconds = 30;  // For each open cell.
  static constexpr double kFlowNanoseconds = 4;

  FieldPlan(const MapData& of, std::span<const GridPoint> to, double cell_nanoseconds)
      : map(of), goals(to), nanoseconds(cell_nanoseconds * static_cast<double>(of.open_cells)) {}

  Extent extent() const override { return {map.grid.height, map.grid.width}; }
  Extent grain() const override { return extent(); }
  Region needs(int /*input*/, const Region& /*region*/) const override {
    return {Range{0, map.grid.height}, Range{0, map.grid.width}};
  }
  double cost(const Region& /*region*/) const override { return nanoseconds; }
  double serial_cost(bool is_on_gpu) const override {
    if (goals.empty()) return 0;
    return is_on_gpu ? map.gpu_nanoseconds(goals) : nanoseconds;
  }
  bool writes_apart() const override { return false; }
  bool spreads_itself() const override { return true; }

  const MapData& map;
  std::span<const GridPoint> goals;
  double nanoseconds;
};

/// One task's arrays, packed, on the queue's device.
struct FieldJob {
  const FieldPlan& plan;
  const uint16_t* costs;
  int64_t* distances;
  uint8_t* flow;  ///< If it is null, the distances are to be found. Otherwise they are only read.
};

void field_reference(const FieldJob& job);
void field_cpu(Queue& queue, const FieldJob& job);
void field_cuda(Queue& queue, const FieldJob& job);
void field_vulkan(Queue& queue, const FieldJob& job);

}  // namespace twinbit::detail
