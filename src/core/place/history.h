// How forecasts have compared with the times seen in this process. Any thread may call these.
#pragma once

#include <compare>
#include <cstdint>

namespace twinbit::detail {

struct WorkKey {
  uint64_t kind;     ///< The operation, its element type, its intensity and where its arrays are.
  uint64_t devices;  ///< The way of doing it.
  int size;          ///< In quarters of an octave.

  auto operator<=>(const WorkKey&) const = default;
};

struct Correction {
  double factor = 1;  ///< From this size, or else from the nearest that has been timed.
  int runs = 0;  ///< Of this size. The first ones pay for tables, cold memory and sleeping threads.
  int times_passed_over = 0;

  static constexpr int kTrialRuns = 3;
  bool is_measured() const { return runs >= kTrialRuns; }
};

/// It counts the way as passed over, until it is timed again.
Correction consult_history(const WorkKey& key);
/// Its next few times replace what is known.
void begin_trial(const WorkKey& key);
void add_to_history(const WorkKey& key, double seen_over_forecast);

}  // namespace twinbit::detail
