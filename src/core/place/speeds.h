// What the start-up benchmark measures of a device, and what is foretold from that.
#pragma once

#include "core/place/work.h"

namespace twinbit::detail {

/// Rates are bytes a second.
struct Speeds {
  double start_seconds = 0;
  double call_seconds = 0;      ///< To launch the least work, and wait for it.
  double transfer_seconds = 0;  ///< For the least copy over the bus.
  double memory_rate = 0;       ///< Read and written, by all its cores.
  double core_rate = 0;         ///< The same by one CPU core, or for a GPU staging ordinary memory.
  double bus_rate = 0;          ///< Each way, from pinned memory.
};

/// It takes some tens of milliseconds.
Speeds measure_speeds(Device device);

/// A device, which may not be open yet.
struct Candidate {
  std::string name;
  std::optional<Device> device;
  Speeds speeds;
};

struct Forecast {
  double seconds;  ///< With the transfers.
  double transfer_seconds;
};

/// `traffic` is that to the candidate, and `source` the speeds of the GPU that it comes from.
Forecast forecast(const Work& work, const Candidate& candidate, const Traffic& traffic,
                  const Speeds& cpu, const Speeds& source);

}  // namespace twinbit::detail
