// Separable filters over bytes, on the tensor cores.
#pragma once

#include "backends/cuda/launch.cuh"
#include "image/cuda/weight_tiles.h"
#include "image/filter_passes.h"

namespace twinbit::detail {

struct TileTable {
  const WeightTile* tiles;
  const WeightFragment* fragments;
};

struct TensorWork {
  Job job;
  TileTable x;
  TileTable y;
  const TileBand* bands;  ///< From the first that the job touches.
  Range input_rows;       ///< Those that the job needs; no others may be read.
  unsigned band_count;
  unsigned block_columns;
  int strips;  ///< Of 16 pixels, side by side in a block: 1, 2 or 4.
  int band_steps;
  bool premultiplied;

  /// Rows outside the job's own only reach outputs that are not written, so any row serves.
  __device__ int nearest_input_row(int y) const {
    return min(max(y, static_cast<int>(input_rows.begin)), static_cast<int>(input_rows.end) - 1);
  }
};

/// Adds a pass over bytes, unless one tile's input rows are more than shared memory holds.
bool add_tensor_pass(Queue& queue, Launches<TensorWork>& launches, const PlanePass& pass);

}  // namespace twinbit::detail
