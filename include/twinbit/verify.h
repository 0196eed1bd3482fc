// The proof that a device gives the definitions' bits.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "twinbit/device.h"

namespace twinbit {

struct VerifyOptions {
  uint64_t seed = 1;   ///< Picks the data, the strides, the ranges and the random cases.
  int cases = 100;     ///< Random ones for each operation, beside the fixed ones.
  bool pinned = true;  ///< Also check a few large results against recorded hashes.
  std::string only;    ///< If not empty, the one operation that is checked.
  /// Called after each case, with the number done and the number in all.
  std::function<void(int64_t, int64_t)> progress;
};

/// How one device did at one operation.
struct Verdict {
  std::string device;
  std::string operation;
  int64_t cases = 0;
  std::vector<std::string> failures;  ///< Each names the case and the first wrong element.
};

/// Runs every operation on each of `devices`, over awkward sizes and strides, whole and in random
/// ranges, and compares the results and the bytes around them with the `reference` device's.
std::vector<Verdict> verify(const std::vector<Device>& devices, const VerifyOptions& options = {});

/// Every usable device but `reference`, with the CPU once for each SIMD target.
std::vector<Device> devices_to_verify(const DeviceOptions& options = {});

}  // namespace twinbit
