#include "core/place/history.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>

namespace twinbit::detail {
namespace {

constexpr int kFurthestSize = 16;
constexpr size_t kMostEntries = 1 << 14;

struct History {
  std::mutex mutex;
  std::map<WorkKey, Correction> corrections;
};

History& history() {
  static auto* const only = new History;
  return *only;
}

double nearest_factor(const std::map<WorkKey, Correction>& corrections, const WorkKey& key) {
  double factor = 1;
  int distance = kFurthestSize + 1;
  const auto end = corrections.upper_bound({key.kind, key.devices, key.size + kFurthestSize});
  for (auto each = corrections.lower_bound({key.kind, key.devices, key.size - kFurthestSize});
       each != end; ++each) {
    if (!each->second.is_measured() || std::abs(each->first.size - key.size) >= distance) continue;
    distance = std::abs(each->first.size - key.size);
    factor = each->second.factor;
  }
  return factor;
}

}  // namespace

Correction consult_history(const WorkKey& key) {
  History& known = history();
  const std::lock_guard lock(known.mutex);
  if (known.corrections.size() > kMostEntries) known.corrections.clear();
  Correction& own = known.corrections[key];
  Correction found = own;
  own.times_passed_over = std::min(own.times_passed_over + 1, 1 << 20);
  if (found.is_measured()) return found;
  const double nearest = nearest_factor(known.corrections, key);
  found.factor = found.runs == 0 ? nearest : std::min(nearest, found.factor);
  return found;
}

void begin_trial(const WorkKey& key) {
  const std::lock_guard lock(history().mutex);
  history().corrections[key].runs = 0;
}

// Other programs only ever add time, so a faster run counts for more than a slower one.
void add_to_history(const WorkKey& key, double seen_over_forecast) {
  History& known = history();
  const std::lock_guard lock(known.mutex);
  Correction& own = known.corrections[key];
  const double seen = seen_over_forecast;
  if (!own.is_measured()) {
    own.factor = own.runs == 0 ? seen : std::min(own.factor, seen);
  } else {
    own.factor +=
        seen < own.factor ? (seen - own.factor) / 2 : std::min(seen - own.factor, own.factor) / 4;
  }
  own.runs = std::min(own.runs + 1, Correction::kTrialRuns);
  own.times_passed_over = 0;
}

}  // namespace twinbit::detail
