#include "core/place/choice.h"

#include <algorithm>

#include "core/backend.h"
#include "core/place/crew.h"
#include "core/place/failures.h"
#include "core/place/roster.h"
#include "core/place/staging.h"
#include "core/place/stopwatch.h"
#include "core/place/ways.h"

namespace twinbit::detail {
namespace {

// A GPU takes ten times as long to get work from the host and return it, and a plan's cost is
// rough.
constexpr double kLeastGpuSeconds = 4e-6;
// Where no estimate is made, a GPU is taken to be as fast as so many cores.
constexpr double kCoresInGpu = 100;
// The definitions have no SIMD.
constexpr double kCoresInReference = 0.05;

struct Outcome {
  Recycled<Member> members;
  int64_t ranges = 1;
  bool had_failure = false;
  double seconds = 0;
};

double rough_seconds(const Work& work, Device device) {
  const bool is_gpu = !device.is_host() && !device.is_emulated();
  const double cores = device.backend() == Backend::reference ? kCoresInReference
                       : is_gpu                               ? kCoresInGpu
                                                              : device.threads();
  return std::max(core_seconds_of(work.tasks) / cores, 1e-9);
}

// In one launch if that is as good. A failure sends the work to `reserves`, in their order.
void run_on(const Work& work, const Member& member, std::span<const Device> reserves,
            Outcome& outcome) {
  const Traffic traffic(work.tasks, member.device);
  outcome.members.assign(1, member);
  if (needs_ranges(work, traffic, member.seconds)) {
    outcome.ranges = run_in_ranges(work, outcome.members, reserves);
    outcome.had_failure |= outcome.members.size() > 1;
    return;
  }
  try {
    run_and_wait(member.device.processor().own_stream(), work.paths, work.tasks,
                 {.may_redo = !reserves.empty()});
    outcome.members[0].done = 1;
  } catch (const Error& error) {
    pass_over(work, work.tasks, member.device, error, !reserves.empty(), true);
    outcome.had_failure = true;
    run_on(work, {reserves[0], member.seconds}, reserves.subspan(1), outcome);
  }
}

void run_the_best_way(const Work& work, Outcome& outcome, std::vector<Estimate>* estimates) {
  Ways ways(work, GpuSearch::if_none_is_open);
  if (estimates != nullptr) *estimates = ways.estimates();
  const Way& chosen = ways.choose();
  Recycled<Member> others;
  for (const Way& way : ways.ways().first(ways.candidates().size())) {
    const std::optional<Device>& device = ways.candidates()[way.candidate].device;
    if (device && &way != &chosen) others.push_back({*device, way.seconds()});
  }
  const Stopwatch watch;
  if (chosen.candidate < 0) {
    const Policy& policy = work.policy;
    for (Member& member : others) {
      if (policy.options.shares.empty()) continue;
      const auto index = std::ranges::find(policy.devices, member.device) - policy.devices.begin();
      member.pinned_share = policy.options.shares[index];
    }
    outcome.members.assign(others.begin(), others.end());
    outcome.ranges = run_in_ranges(work, outcome.members, {});
  } else {
    std::ranges::sort(others, {}, &Member::seconds);
    Recycled<Device> reserves;
    for (const Member& other : others) reserves.push_back(other.device);
    const Device device = ways.candidates()[chosen.candidate].device.value_or(work.policy.cpu);
    run_on(work, {device, chosen.seconds()}, reserves, outcome);
  }
  // A device that failed is charged with the time that it cost, so that it is not chosen again.
  outcome.seconds = watch.seconds();
  const double seen = outcome.seconds * (outcome.had_failure ? 2 : 1);
  if (work.policy.options.shares.empty())
    add_to_history(chosen.key, seen / chosen.foretold.seconds);
}

// The GPU that holds every array, and so needs no transfer.
std::optional<Device> sole_holder(const Work& work, bool& is_all_on_host) {
  std::optional<Device> holder;
  bool is_sole = true;
  for_each_operand(work.tasks, [&](const TaskOperand& operand) {
    if (operand.is_replicated()) return;
    const Device device = operand.view.device();
    const Processor::Memory memory = device.processor().info().memory;
    const bool is_gpu =
        memory == Processor::Memory::separate || memory == Processor::Memory::shared;
    is_all_on_host &= !is_gpu;
    is_sole &= is_gpu && holder.value_or(device) == device;
    holder = device;
  });
  return is_sole ? holder : std::nullopt;
}

// Under `auto`, most calls need no estimates.
std::optional<Device> plain_choice(const Work& work) {
  if (!work.policy.devices.empty()) return std::nullopt;
  bool is_all_on_host = true;
  const std::optional<Device> holder = sole_holder(work, is_all_on_host);
  if (holder) return holder;
  if (!is_all_on_host) return std::nullopt;
  const double core_seconds = core_seconds_of(work.tasks);
  if (core_seconds >= kLeastGpuSeconds && may_want_gpu(core_seconds / work.policy.cpu.threads()))
    return std::nullopt;
  return work.policy.cpu;
}

// A choice that needed none is not held up by a benchmark.
std::vector<Estimate> estimates_at_hand(const Work& work, Device chosen) {
  if (has_speeds()) return Ways(work, GpuSearch::never).estimates();
  return {{chosen.name(), rough_seconds(work, chosen)}};
}

}  // namespace

void choose_and_run(const Work& work, const std::optional<Device>& named) {
  const auto& explain = work.policy.options.explain;
  const std::optional<Device> plain = named ? named : plain_choice(work);
  Outcome outcome;
  std::vector<Estimate> estimates;
  if (plain) {
    if (explain && !named) estimates = estimates_at_hand(work, *plain);
    std::optional<Stopwatch> watch;
    if (explain) watch.emplace();
    const bool needs_seconds = static_cast<bool>(work.policy.options.progress);
    const bool has_reserve = !named && *plain != work.policy.cpu;
    run_on(work, {*plain, needs_seconds ? rough_seconds(work, *plain) : 1},
           {&work.policy.cpu, has_reserve ? 1U : 0U}, outcome);
    if (watch) outcome.seconds = watch->seconds();
  } else {
    run_the_best_way(work, outcome, explain ? &estimates : nullptr);
  }
  if (!explain) return;
  Choice choice{work.operation, std::move(estimates), {}, outcome.ranges, outcome.seconds};
  for (const Member& member : outcome.members) {
    if (member.done > 0) choice.shares.emplace_back(member.device, member.done);
  }
  explain(choice);
}

}  // namespace twinbit::detail
