// What the parts of the integer box blur on CUDA share.
#pragma once

#include "backends/cuda/launch.cuh"
#include "image/plans.h"

namespace twinbit::detail {

/// Blurs each plane of a job along x and y. A volume's input is already summed along z.
struct BoxPass {
  Job job;
  Box box;
  /// The top bit of a signed input or output sample, and otherwise 0. Flipping it makes the sample
  /// unsigned, so that one kernel serves both.
  uint32_t input_sign;
  uint32_t output_sign;
};

/// A block slides through one strip of rows of one tile of columns, with a run of pixels for each
/// thread. Strips come in pairs, which slide up and down from one start, and so share its sums.
struct BoxWork {
  BoxPass pass;
  int margin_runs;  ///< On each side of a tile, for the windows that reach past it.
  int tile_runs;
  int strip_rows;
  unsigned tiles;
  unsigned starts;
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

/// For any pass at all, but slowly: its sums live in global memory.
void run_wide_box(Queue& queue, const BoxPass& pass);

/// Fills `job.output` with the sums of `job.input` along z.
void run_plane_sums(Queue& queue, const Job& job, const BoxAxis& z);

}  // namespace twinbit::detail
