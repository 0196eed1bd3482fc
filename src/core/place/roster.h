// The devices that `auto` knows of, and their speeds. Any thread may call these.
#pragma once

#include "core/place/speeds.h"

namespace twinbit::detail {

/// The GPUs that `Device::open` has opened.
void note_open_gpu(Device device);

/// From the cache, or else measured now.
Speeds speeds_of(Device device);

/// Whether the CPU's are known with no benchmark.
bool has_speeds();

/// Whether `auto` need look at any GPU for work that the CPU would do in `seconds`. Opening one
/// takes so long that only much work, in one call or in many, is reason to.
bool may_want_gpu(double seconds);

/// When to look for GPUs, if the cache has no fresh search.
enum class GpuSearch { never, if_none_is_open, always };

/// Those that are open, and those that the cache or a search has found. None is emulated or lost.
void add_gpus(std::vector<Candidate>& candidates, GpuSearch search);

/// Opens a candidate. If that fails, it is forgotten.
std::optional<Device> open_candidate(const std::string& name);

/// Counts `seconds` that a closed GPU would have saved, and returns all that it would have so far.
double add_missed_seconds(const std::string& name, double seconds);

}  // namespace twinbit::detail
