// The weights of a separable filter along one axis. Resize and Gaussian blur are this one
// scheme, so the paths know no filter by name.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "image/sample_math.h"
#include "twinbit/image.h"

namespace twinbit::detail {

/// The input samples of one output sample. Neither end ever moves back from output to output.
struct Taps {
  int32_t first;
  int32_t count;
  int32_t weights;  ///< Where its weights begin. Outputs with equal weights share them.

  TWINBIT_PORTABLE int32_t end() const { return first + count; }
};

struct FilterAxis {
  int64_t id;  ///< Never used twice, so paths can cache their own tables under it.
  std::vector<Taps> taps;
  /// Multiples of 2^-22 for integer samples, and the bits of floats for float samples.
  std::vector<int32_t> weights;
  int max_taps;
  bool only_picks;  ///< Each output is a copy of one input.
  bool is_identity;

  int size() const { return static_cast<int>(taps.size()); }
  Range needs(const Range& outputs) const {
    return {taps[outputs.begin].first, taps[outputs.end - 1].end()};
  }
  int64_t bytes() const {
    return static_cast<int64_t>(taps.size() * sizeof(Taps) + weights.size() * sizeof(int32_t));
  }
};

/// The outputs about the middle that have one set of weights, each a sample further on than the
/// last.
Range steady_outputs(const FilterAxis& axis);

using SharedAxis = std::shared_ptr<const FilterAxis>;

/// Resizes `from` samples to `to`, of which the outputs `kept` are made.
SharedAxis resize_axis(Type type, Filter filter, int64_t from, int64_t to, const Range& kept);
SharedAxis identity_axis(Type type, int64_t size);
SharedAxis gaussian_axis(Type type, int64_t size, double sigma, Border border);

}  // namespace twinbit::detail
