#include "core/place/ways.h"

#include <algorithm>
#include <cmath>

#include "core/backend.h"
#include "core/fail.h"
#include "core/place/cutting.h"
#include "core/place/failures.h"

namespace twinbit::detail {
namespace {

// Work that comes again is tried in each way that is foretold to be within this factor of the best.
constexpr double kDoubt = 3;
// A near second is timed again now and then, as the load changes.
constexpr double kNearSecond = 1.7;
constexpr int kCallsBetweenTrials = 40;
constexpr double kSplitSeconds = 100e-6;
// A split keeps two devices busy, so it must be clearly ahead.
constexpr double kSplitHandicap = 1.05;

uint64_t mixed(uint64_t hash, uint64_t value) {
  return (hash ^ value) * 0x9e3779b97f4a7c15 + (hash >> 29);
}

uint64_t number_of(Device device) {
  return reinterpret_cast<uintptr_t>(&device.processor());
}

uint64_t kind_of(const Work& work, double core_seconds, int64_t bytes) {
  uint64_t kind = std::hash<std::string_view>()(work.operation);
  kind = mixed(
      kind, std::lround(2 * std::log2((core_seconds * 1e9 + 1) / static_cast<double>(bytes + 1))));
  kind = mixed(mixed(kind, work.policy.options.memory_limit), work.policy.options.threads);
  for_each_operand(work.tasks[0], [&](const TaskOperand& operand) {
    const Buffer& buffer = *operand.view.buffer();
    kind = mixed(mixed(kind, static_cast<uint64_t>(operand.view.type())),
                 number_of(buffer.device()) + (buffer.is_pinned() ? 1 : 0));
  });
  return kind;
}

double handicapped(const Way& way) {
  return way.seconds() * (way.candidate < 0 ? kSplitHandicap : 1);
}

}  // namespace

Ways::Ways(const Work& work, GpuSearch search) : work_(work) {
  find_candidates(search);
  const double core_seconds = core_seconds_of(work.tasks);
  const int64_t bytes = Traffic(work.tasks, work.policy.cpu).touched_bytes;
  const uint64_t kind = kind_of(work, core_seconds, bytes);
  const auto size = static_cast<int>(
      std::lround(4 * std::log2(core_seconds * 1e9 + 0.01 * static_cast<double>(bytes) + 1)));
  for (int index = 0; index < std::ssize(candidates_); ++index) add_single(index, kind, size);
  const Task& first = work.tasks[0];
  const bool is_pinned = !work.policy.options.shares.empty();
  if (work.policy.splits && candidates_.size() > 1 &&
      (is_pinned || work.tasks.size() > 1 || cut_in_two(first, first.region, 0.5, false))) {
    add_split(kind, size);
  }
}

void Ways::find_candidates(GpuSearch search) {
  const Policy& policy = work_.policy;
  for (const Device& device : policy.devices) candidates_.push_back({device.name(), device});
  if (policy.devices.empty()) {
    candidates_.push_back({policy.cpu.name(), policy.cpu});
    add_gpus(candidates_, search);
  }
  for (size_t index = 0; index < candidates_.size();) {
    const std::optional<Device> device = candidates_[index].device;
    bool serves = !device || !device->processor().is_lost() || candidates_.size() == 1;
    try {
      if (serves && device) candidates_[index].speeds = speeds_of(*device);
    } catch (const Error& error) {
      pass_over(work_, {}, device.value_or(policy.cpu), error, candidates_.size() > 1, true);
      serves = false;
    }
    if (serves) {
      ++index;
    } else {
      candidates_.erase(candidates_.begin() + static_cast<ptrdiff_t>(index));
    }
  }
}

void Ways::add_single(int index, uint64_t kind, int size) {
  const Candidate& candidate = candidates_[index];
  const Traffic traffic(work_.tasks, candidate.device);
  const auto source = std::ranges::find(candidates_, traffic.source, &Candidate::device);
  const bool has_source = traffic.source && source != candidates_.end();
  const Speeds cpu = speeds_of(Device::cpu());
  const WorkKey key{kind, candidate.device ? number_of(*candidate.device) : 0, size};
  ways_.push_back({index,
                   forecast(work_, candidate, traffic, cpu, has_source ? source->speeds : Speeds()),
                   key, candidate.device ? consult_history(key) : Correction()});
}

// Until it has been timed, it rests on the single ways' corrected times.
void Ways::add_split(uint64_t kind, int size) {
  double rate = 0;
  double transfer_seconds = 0;
  WorkKey key{kind, 1, size};
  for (const Way& way : ways_) {
    rate += 1 / way.foretold.seconds;
    transfer_seconds += way.foretold.transfer_seconds / way.foretold.seconds;
    key.devices = mixed(key.devices, way.key.devices);
  }
  Way split{-1, {1 / rate + kSplitSeconds, transfer_seconds / rate}, key, consult_history(key)};
  if (!split.correction.is_measured()) {
    double corrected_rate = 0;
    for (const Way& way : ways_) corrected_rate += 1 / way.seconds();
    split.correction.factor = (1 / corrected_rate + kSplitSeconds) / split.foretold.seconds;
  }
  ways_.push_back(split);
}

// As with renting skis: it is opened once going without it has cost as much as opening it would.
void Ways::open_if_worth_it() {
  for (Way& way : ways_) {
    if (way.candidate < 0 || candidates_[way.candidate].device) continue;
    Candidate& candidate = candidates_[way.candidate];
    const double saved = ways_[0].seconds() - way.seconds();
    if (saved <= 0 || add_missed_seconds(candidate.name, saved) < candidate.speeds.start_seconds)
      continue;
    candidate.device = open_candidate(candidate.name);
    if (candidate.device) way.key.devices = number_of(*candidate.device);
    return;
  }
}

const Way& Ways::choose() {
  if (!work_.policy.options.shares.empty() && ways_.back().candidate < 0) return ways_.back();
  open_if_worth_it();
  const auto is_open = [&](const Way& way) {
    return way.candidate < 0 || candidates_[way.candidate].device.has_value();
  };
  const Way* best = nullptr;
  for (const Way& way : ways_) {
    if (is_open(way) && (best == nullptr || handicapped(way) < handicapped(*best))) best = &way;
  }
  const auto is_on_trial = [&](const Way& way) {
    return way.correction.runs > 0 && !way.correction.is_measured() &&
           way.seconds() < kDoubt * best->seconds();
  };
  if (const auto tried = std::ranges::find_if(ways_, is_on_trial); tried != ways_.end())
    return *tried;
  if (!best->correction.is_measured()) return *best;
  for (const Way& way : ways_) {
    const bool is_due = way.correction.times_passed_over >= kCallsBetweenTrials;
    const double doubt = way.correction.runs == 0 ? kDoubt : is_due ? kNearSecond : 0;
    if (!is_open(way) || way.seconds() >= doubt * best->seconds()) continue;
    begin_trial(way.key);
    return way;
  }
  return *best;
}

std::vector<Estimate> Ways::estimates() const {
  std::vector<Estimate> all;
  for (const Way& way : ways_) {
    Estimate& estimate = all.emplace_back();
    for (int index = 0; index < std::ssize(candidates_); ++index) {
      if (way.candidate >= 0 && way.candidate != index) continue;
      const Candidate& candidate = candidates_[index];
      estimate.devices += (estimate.devices.empty() ? "" : "+") + candidate.name;
      if (!candidate.device) estimate.start_seconds += candidate.speeds.start_seconds;
    }
    estimate.seconds = way.seconds() + estimate.start_seconds;
    estimate.transfer_seconds =
        std::min(way.foretold.transfer_seconds, way.foretold.seconds) * way.correction.factor;
    estimate.is_measured = way.correction.is_measured();
  }
  return all;
}

}  // namespace twinbit::detail
