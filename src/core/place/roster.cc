#include "core/place/roster.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <ctime>
#include <mutex>

#include "core/backend.h"
#include "core/forks.h"
#include "core/place/speed_cache.h"

namespace twinbit::detail {
namespace {

// Less CPU work than this could not repay the quickest start of a GPU.
constexpr double kLeastSecondsToLook = 0.1;
constexpr double kLeastSecondsToSearch = 1;

struct Roster {
  CachedSpeeds& cached() {
    if (!read) read = read_cached_speeds();
    return *read;
  }

  bool has_fresh_search() { return cached().knows_gpus_at(std::time(nullptr)); }

  std::recursive_mutex mutex;
  std::optional<CachedSpeeds> read;
  std::vector<std::pair<Device, Speeds>> measured;
  std::map<std::string, double> missed_seconds;

  // `Device::open` takes only this lock, as it may be called under the other.
  std::mutex open_mutex;
  std::vector<Device> open_gpus;
  std::atomic<bool> has_open_gpu = false;
  StartedOnce opener;
  std::atomic<bool> knows_of_none = false;
  std::atomic<double> cpu_seconds = 0;
};

// Never destroyed, as the devices are not.
Roster& roster() {
  static auto* const only = new Roster;
  return *only;
}

// Its parent may have started a driver, through us or not, which a child then cannot use.
bool is_child_with_no_gpu() {
  return fork_depth() > 0 && (!roster().has_open_gpu || roster().opener.is_inherited());
}

// CUDA's cards are Vulkan's too, and faster by CUDA.
void find_gpus() {
  Roster& known = roster();
  std::vector<std::string> found;
  for (const char* backend : {"cuda", "vulkan"}) {
    try {
      for (int index = 0; found.empty() || found.back().starts_with(backend); ++index) {
        const Device device = Device::open(fmt::format("{}:{}", backend, index));
        if (device.is_emulated()) break;
        speeds_of(device);
        found.push_back(device.name());
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): that was the last.
    }
  }
  known.cached().gpus = found;
  known.cached().searched = std::time(nullptr);
  write_cached_speeds(known.cached());
}

}  // namespace

void note_open_gpu(Device device) {
  if (device.is_emulated()) return;
  const std::lock_guard lock(roster().open_mutex);
  roster().opener.claim();
  roster().open_gpus.push_back(device);
  roster().has_open_gpu = true;
}

Speeds speeds_of(Device device) {
  Roster& known = roster();
  const std::lock_guard lock(known.mutex);
  const Processor::Info& info = device.processor().info();
  if (info.memory == Processor::Memory::host) device = Device::cpu();
  for (const auto& [each, speeds] : known.measured) {
    if (each == device) return speeds;
  }
  const std::string identity = device.description() + " " + device.processor().info().driver;
  std::map<std::string, CachedSpeeds::Entry>& entries = known.cached().by_name;
  const auto entry = entries.find(device.name());
  if (entry != entries.end() && entry->second.identity == identity &&
      entry->second.holds_at(std::time(nullptr)))
    return known.measured.emplace_back(device, entry->second.speeds).second;
  const Speeds speeds = measure_speeds(device);
  // Only what `Device::open` gives is the same in the next run.
  if (device == Device::cpu() || speeds.start_seconds > 0) {
    entries[device.name()] = {identity, speeds, std::time(nullptr)};
    write_cached_speeds(known.cached());
  }
  return known.measured.emplace_back(device, speeds).second;
}

bool has_speeds() {
  const std::lock_guard lock(roster().mutex);
  return roster().cached().by_name.contains(Device::cpu().name());
}

bool may_want_gpu(double seconds) {
  if (is_child_with_no_gpu()) return false;
  Roster& known = roster();
  if (known.has_open_gpu) return true;
  if (known.knows_of_none) return false;
  const double spent = known.cpu_seconds += seconds;
  if (spent < kLeastSecondsToLook) return false;
  const std::lock_guard lock(known.mutex);
  if (!known.has_fresh_search()) return spent >= kLeastSecondsToSearch;
  known.knows_of_none = known.cached().gpus.empty();
  return !known.knows_of_none;
}

void add_gpus(std::vector<Candidate>& candidates, GpuSearch search) {
  if (is_child_with_no_gpu()) return;
  Roster& known = roster();
  const std::lock_guard lock(known.mutex);
  const bool searches =
      search == GpuSearch::always || (search != GpuSearch::never && !known.has_open_gpu);
  if (searches && !known.has_fresh_search()) find_gpus();
  {
    const std::lock_guard open_lock(known.open_mutex);
    for (const Device& device : known.open_gpus) candidates.push_back({device.name(), device});
  }
  // A program that has opened a GPU has chosen its own.
  if (known.has_open_gpu) return;
  for (const std::string& name : known.cached().gpus)
    candidates.push_back({name, std::nullopt, known.cached().by_name[name].speeds});
}

std::optional<Device> open_candidate(const std::string& name) {
  try {
    return Device::open(name);
  } catch (const Error&) {
    Roster& known = roster();
    const std::lock_guard lock(known.mutex);
    std::erase(known.cached().gpus, name);
    write_cached_speeds(known.cached());
    return std::nullopt;
  }
}

double add_missed_seconds(const std::string& name, double seconds) {
  const std::lock_guard lock(roster().mutex);
  return roster().missed_seconds[name] += seconds;
}

}  // namespace twinbit::detail

void twinbit::prepare_devices() {
  using namespace detail;
  std::vector<Candidate> candidates;
  add_gpus(candidates, GpuSearch::always);
  speeds_of(Device::cpu());
  for (const Candidate& candidate : candidates) {
    if (const std::optional<Device> device = open_candidate(candidate.name)) speeds_of(*device);
  }
}
