// Times one piece of work on several devices, and compares their results.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::cli {

struct Work {
  /// Queues the work. Both views are on the stream's device.
  using Run = std::function<void(const Stream&, const AnyView& input, const AnyView& output)>;

  std::string name;
  AnyArray input;      ///< In host memory.
  Shape output_shape;  ///< The output has the input's type.
  Run run;
};

/// How hard a measurement tries.
struct Effort {
  int least_runs = 1;
  double seconds = 0;  ///< Runs are repeated for about this long.
  /// A GPU's calls take turns among copies of the data that fill this much, so that they read from
  /// its memory and not from its cache.
  int64_t rotated_bytes = 0;
};

struct Measurement {
  Device device;
  double milliseconds;  ///< The warm median, with the data on the device.
  std::optional<double> milliseconds_with_transfers;  ///< Only for a device with its own memory.
  AnyArray result;                                    ///< In host memory.
  uint64_t hash;
};

/// `array` is of floats or bytes, in host memory.
void fill_with_noise(const AnyView& array);
/// Filled, so that work which wrote nothing cannot pass on what another device left in the memory.
AnyArray blank_output(Type type, const Shape& shape);

std::vector<Measurement> measure(const Work& work, const std::vector<Device>& devices,
                                 const Effort& effort);

/// Whether all results have one hash. Prints an error for each device that differs from the first.
bool check_agreement(const Work& work, const std::vector<Measurement>& measurements);

}  // namespace twinbit::cli
