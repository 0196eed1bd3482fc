#include "core/build_config.h"
#include "core/fail.h"
#include "core/memory_errors.h"
#include "core/run.h"
#include "core/scratch.h"
#include "paths/field_plan.h"

namespace twinbit {

using namespace detail;

namespace {

void compute(Queue& queue, const FieldJob& job) {
  const Backend backend = queue.device().backend();
  if (backend == Backend::reference) field_reference(job);
  if (backend == Backend::cpu) field_cpu(queue, job);
  if constexpr (kCudaBuilt) {
    if (backend == Backend::cuda) field_cuda(queue, job);
  }
  if constexpr (kVulkanBuilt) {
    if (backend == Backend::vulkan) field_vulkan(queue, job);
  }
}

// Arrays that are not packed go by way of copies.
void compute_tasks(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) {
    Scratch scratch(queue);
    const auto packed = [&](const AnyView& view, bool is_input) {
      if (view.is_packed()) return view;
      AnyView made = scratch.take(view.type(), view.shape());
      if (is_input) queue.copy_within(view, made);
      return made;
    };
    const AnyView output = packed(task.output, false);
    const bool is_flow = output.type() == Type::uint8;
    const AnyView distances = is_flow ? packed(task.inputs[1].view, true) : output;
    compute(queue, {static_cast<const FieldPlan&>(*task.plan),
                    static_cast<const uint16_t*>(packed(task.inputs[0].view, true).address()),
                    static_cast<int64_t*>(distances.address()),
                    is_flow ? static_cast<uint8_t*>(output.address()) : nullptr});
    if (!task.output.is_packed()) queue.copy_within(output, task.output);
  }
}

constexpr Paths kFieldPaths = {compute_tasks, compute_tasks, compute_tasks, compute_tasks};

Shape shape_of(const GridMap& map) {
  return {map.height(), map.width()};
}

void require_shape(const char* operation, const char* name, const GridMap& map,
                   const AnyView& field) {
  if (field.shape() == shape_of(map)) return;
  refuse("{}: the map is {}, but the array of {} is {}", operation, to_string(shape_of(map)), name,
         to_string(field.shape()));
}

}  // namespace

Array<int64_t> distance_field(const GridMap& map, const std::vector<GridPoint>& goals,
                              const Placement& where) {
  Array<int64_t> distances(shape_of(map),
                           where.stream() != nullptr ? where.stream()->device() : Device::cpu());
  distance_field(where, map, goals, distances);
  return distances;
}

void distance_field(const Placement& where, const GridMap& map, const std::vector<GridPoint>& goals,
                    const View<int64_t>& distances) {
  if (goals.empty()) refuse("distance_field: there must be at least one goal");
  for (const GridPoint goal : goals) map.require_open("the goal", goal);
  require_shape("distance_field", "distances", map, distances);
  const AnyView& costs = map.data().costs.on_host();
  require_separate("distance_field", costs, distances);
  const FieldPlan plan(map.data(), goals, FieldPlan::kDistanceNanoseconds);
  const Task task = whole_task(plan, costs, distances);
  run("distance_field", where, kFieldPaths, {&task, 1});
}

Array<uint8_t> flow_field(const GridMap& map, const View<int64_t>& distances,
                          const Placement& where) {
  Array<uint8_t> flow(shape_of(map), distances.device());
  flow_field(where, map, distances, flow);
  return flow;
}

void flow_field(const Placement& where, const GridMap& map, const View<int64_t>& distances,
                const View<uint8_t>& flow) {
  require_shape("flow_field", "distances", map, distances);
  require_shape("flow_field", "steps", map, flow);
  require_separate("flow_field", distances, flow);
  const FieldPlan plan(map.data(), {}, FieldPlan::kFlowNanoseconds);
  Task task = whole_task(plan, map.data().costs.on_host(), flow);
  task.inputs[1] = {distances};
  run("flow_field", where, kFieldPaths, {&task, 1});
}

GridPath follow_field(const GridMap& map, const View<int64_t>& distances, GridPoint start) {
  map.require_open("the start", start);
  require_shape("follow_field", "distances", map, distances);
  return with_memory_errors(
      "a path", [&] { return path_down(map.data().grid, distances.elements().data(), start); });
}

}  // namespace twinbit
