#include "crowd/pose_plan.h"

#include <algorithm>

#include "core/build_config.h"
#include "core/recycled.h"
#include "core/run.h"
#include "core/scratch.h"
#include "core/strided.h"
#include "crowd/plan/clip_tables.h"
#include "crowd/plan/walk.h"

namespace twinbit::detail {
namespace {

using namespace posing;

enum Bound { clips, walk, poses, characters };

constexpr int64_t kGrain = 32;
constexpr double kNanosecondsPerNode = 5;
constexpr int64_t kMostAtOnce = 1 << 28;
constexpr int64_t kMostStagedBytes = 4 << 20;

class PosePlan final : public Plan {
 public:
  PosePlan(const Cast& cast, PoseOutput output) : cast_(&cast) {
    const Walk& steps = *cast.model->walks[static_cast<int>(output)];
    blank_ = steps.job;
    blank_.now = cast.now;
    blank_.most_layers = cast.times.empty() ? cast.characters.shape()[1] / kRecordWords - 1 : 1;
    bindings_ = {{{{cast.model->clips->table->on_host()}},
                  {{steps.table.on_host()}},
                  {{cast.poses}, Binding::Use::filled},
                  {{cast.characters}}}};
  }

  Task whole_task() const {
    return {.plan = this,
            .region = {Range{0, extent()[0]}, Range{0, 1}},
            .bindings = std::span(bindings_).first(cast_->times.empty() ? 4 : 3)};
  }

  Extent extent() const override { return {cast_->poses.shape()[0], 1}; }
  Extent grain() const override { return {kGrain, 1}; }
  Region needs(int input, const Region& region) const override {
    const int bound = input - Task::kMaxInputs;
    const Shape& shape = bindings_[bound].window.view.shape();
    if (bound == clips || bound == walk) return {Range{0, shape[0]}};
    return {region[0], Range{0, shape[1]}};
  }
  double cost(const Region& region) const override {
    return kNanosecondsPerNode * static_cast<double>(region[0].size() * (blank_.steps + 8));
  }

  /// For these of the task's characters. It has no poses yet.
  PoseJob job_for(Queue& queue, Scratch& scratch, const Task& task, const Range& range) const {
    const auto table = [&](Bound bound) {
      return static_cast<Table>(task.bindings[bound].window.view.address());
    };
    PoseJob job = blank_;
    job.clips = table(clips);
    job.walk = table(walk);
    job.count = static_cast<int>(range.size());
    if (cast_->times.empty()) {
      const Window& window = task.bindings[characters].window;
      job.character_words = static_cast<int>(window.view.shape()[1]);
      job.characters = table(characters) + (range.begin - window.origin[0]) * job.character_words;
    } else {
      job.characters = sent(queue, scratch, cast_->only_character);
      job.times = sent(queue, scratch, cast_->times.subspan(range.begin, range.size()));
      job.has_times = 1;
    }
    return job;
  }

  int64_t floats_each() const { return int64_t{blank_.entries} * blank_.frame_rows * 4; }

 private:
  template <class T>
  static Table sent(Queue& queue, Scratch& scratch, std::span<const T> values) {
    T* copy = scratch.take<T>(std::ssize(values));
    queue.upload(values.data(), copy, static_cast<int64_t>(values.size_bytes()));
    return reinterpret_cast<Table>(copy);
  }

  const Cast* cast_;
  PoseJob blank_;
  std::array<Binding, 4> bindings_;
};

void pose_job(Queue& queue, const PoseJob& job) {
  const Backend backend = queue.device().backend();
  if (backend == Backend::reference) pose_reference(job);
  if (backend == Backend::cpu) pose_cpu(queue, job);
  if constexpr (kCudaBuilt) {
    if (backend == Backend::cuda) pose_cuda(queue, job);
  }
  if constexpr (kVulkanBuilt) {
    if (backend == Backend::vulkan) pose_vulkan(queue, job);
  }
}

// Morph weights, which are the x of whole frames, and views that the paths cannot write, go by way
// of working memory.
void pose_task(Queue& queue, const Task& task) {
  const auto& plan = static_cast<const PosePlan&>(*task.plan);
  const auto& [all_poses, origin] = task.bindings[poses].window;
  const bool are_weights = all_poses.rank() == 2;
  const bool is_direct = !are_weights && all_poses.is_packed() &&
                         reinterpret_cast<uintptr_t>(all_poses.address()) % sizeof(Quad) == 0;
  const int64_t staged = kMostStagedBytes / (plan.floats_each() * sizeof(float));
  const int64_t at_once = is_direct ? kMostAtOnce : std::max<int64_t>(staged, 1);
  for (int64_t first = task.region[0].begin; first < task.region[0].end; first += at_once) {
    const Range range{first, std::min(first + at_once, task.region[0].end)};
    const AnyView part = all_poses.slice(0, range.begin - origin[0], range.end - origin[0]);
    Scratch scratch(queue);
    const Shape shape = are_weights ? part.shape().with_axis(2, 12) : part.shape();
    const AnyView written = is_direct ? part : scratch.take(Type::float32, shape);
    PoseJob job = plan.job_for(queue, scratch, task, range);
    job.poses = static_cast<Rows>(written.address());
    pose_job(queue, job);
    if (!is_direct) queue.copy_within(are_weights ? written.select(2, 3) : written, part);
  }
}

void pose_tasks(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) pose_task(queue, task);
}

constexpr Paths kPaths = {pose_tasks, pose_tasks, pose_tasks, pose_tasks};

}  // namespace

PoseJob part_of(const PoseJob& job, const Range& range) {
  PoseJob part = job;
  part.count = static_cast<int>(range.size());
  part.characters += range.begin * job.character_words;
  if (job.has_times != 0) part.times += 2 * range.begin;
  part.poses += range.begin * job.entries * job.frame_rows;
  return part;
}

void pose_casts(const char* operation, const Placement& where, std::span<const Cast> casts,
                PoseOutput output) {
  Recycled<PosePlan> plans;
  for (const Cast& cast : casts) {
    if (!cast.poses.empty()) plans.emplace_back(cast, output);
  }
  Recycled<Task> tasks;
  for (const PosePlan& plan : plans) tasks.push_back(plan.whole_task());
  run(operation, where, kPaths, tasks);
}

}  // namespace twinbit::detail
