// Doing one operation in ranges, on one device or several.
//
// A device gets a few *lanes*: host threads with a stream each. A lane takes a range, sends its
// arrays, has it computed, and fetches the result. So transfers and work overlap, and several
// threads stage ordinary memory. Whoever is free takes the next range, which balances a split by
// itself.
#pragma once

#include "core/place/work.h"

namespace twinbit::detail {

struct Member {
  Device device;
  double seconds;  ///< About what it would take alone.
  double pinned_share = -1;
  double done = 0;  ///< The share that it did.
};

inline constexpr double kProgressSeconds = 0.05;

/// Whether `run_in_ranges` would gain anything over one plain launch on the device.
bool needs_ranges(const Work& work, const Traffic& traffic, double seconds);

/// The threads that would stage this traffic.
int lanes_for(const Work& work, const Traffic& traffic, bool is_for_cpu);

/// Returns the number of ranges. When all members have failed, the next of `reserves` becomes one.
int64_t run_in_ranges(const Work& work, std::vector<Member>& members,
                      std::span<const Device> reserves);

}  // namespace twinbit::detail
