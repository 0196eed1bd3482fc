// What the parts of the integer box blur on CUDA share.
#pragma once

#include "backends/cuda/launch.cuh"
#include "image/gpu/box_passes.h"
#include "image/gpu/slim_box/cut.h"

namespace twinbit::detail {

struct BoxWork : BoxCut {
  BoxPass pass;
  /// For each plane and start, the column sums of the `2 * radius` rows around it. Without them,
  /// each block adds those rows up itself.
  void* start_sums;
  int start_pitch;  ///< In sums.

  /// The first row of the strip that slides down from a start.
  __device__ int start_row(int start) const {
    return min(static_cast<int>(pass.job.rows.begin) + (2 * start + 1) * strip_rows,
               static_cast<int>(pass.job.rows.end));
  }
};

/// The kernels for one kind of sample, and their sizes.
struct BoxKernels {
  void (*slide)(Works<BoxWork>);
  void (*sum_starts)(Works<BoxWork>);
  int sum_bytes;
  int run_pixels;
  int most_threads;
  int shared_bytes_per_warp;
  int shared_bytes_per_block;  ///< Beside the warps'.
  int start_columns;           ///< The sums of each start that one block of `sum_starts` makes.
};

/// A block of `sum_starts` is this many threads wide, and up to this many starts tall.
inline constexpr int kStartRuns = 4;
inline constexpr int kMostStartLanes = 160;

/// The first is for input of bytes and the second for the rest. `slide` is null where none fits.
BoxKernels byte_box_kernels(const BoxPass& pass);
BoxKernels word_box_kernels(const BoxPass& pass);

inline constexpr int kMostSlimThreads = 1024;
/// For a pass that `cut_slim_box` takes.
Launches<SlimWork>::Kernel slim_box_kernel(const BoxPass& pass);

/// For any pass at all, but slowly: its sums live in global memory.
void run_wide_box(Queue& queue, const BoxPass& pass);

/// Fills `job.output` with the sums of `job.input` along z.
void run_plane_sums(Queue& queue, const Job& job, const BoxAxis& z);

}  // namespace twinbit::detail
