// How an integer box blur of slim planes is cut up on a GPU, whichever API runs it.
//
// The usual kernel gives a thread a run of up to 16 pixels, so a short row leaves most of a warp
// idle. Batches of thumbnails and small volumes go through strips-inl.h instead.
#pragma once

#include <array>
#include <optional>

#include "image/gpu/addresses.h"
#include "image/gpu/box_passes.h"

namespace twinbit::detail {

#include "image/gpu/slim_box/records-inl.h"

struct SlimLimits {
  /// In a row, for 1 to 4 channels. Beyond them, the usual kernel is quicker on an H100.
  std::array<int, 4> most_pixels;
  int most_threads;
  int thread_step;  ///< A group's threads are a multiple of it.
  int shared_bytes;
  int64_t busy_threads;
};

struct SlimCut {
  SlimWork work;  ///< But for its addresses.
  int64_t groups;
  int threads;
  int sum_bytes;  ///< 8 for 16-bit colours times alpha, and otherwise 4.
};

/// Nothing if the usual kernel suits `pass` better. All passes of the launch have `all_pixels`.
std::optional<SlimCut> cut_slim_box(const BoxPass& pass, const SlimLimits& limits,
                                    int64_t all_pixels);

}  // namespace twinbit::detail
