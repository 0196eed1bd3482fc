// A filter's weights in the form that x86's multiply-and-add of 16-bit pairs takes.
#pragma once

#include <vector>

#include "core/backend.h"
#include "image/filter_axis.h"

namespace twinbit::detail {

/// A weight needs 24 bits, so it is two limbs: high * 2^kLowBits + low.
inline constexpr int kLowBits = 11;

/// The limbs of two neighbouring taps, the first tap's in the low halves.
struct WeightPair {
  int32_t high;
  int32_t low;
};

struct PairAxis {
  /// `first` is an input sample, and `count` and `weights` are in pairs. A pair may hang over an
  /// end of the true taps by one sample, whose weight is 0.
  std::vector<Taps> taps;
  std::vector<WeightPair> pairs;

  int64_t bytes() const {
    return static_cast<int64_t>(taps.size() * sizeof(Taps) + pairs.size() * sizeof(WeightPair));
  }
};

enum class PairStart { even_sample, first_tap };

std::shared_ptr<const PairAxis> pair_axis(Queue& queue, const FilterAxis& axis, PairStart start);

}  // namespace twinbit::detail
