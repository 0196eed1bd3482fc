// A filter's weights as a banded matrix of signed bytes, laid out for the tensor cores.
#pragma once

#include <cstdint>
#include <vector>

#include "image/filter_axis.h"

namespace twinbit::detail {

/// One matrix product makes 16 outputs from 32 inputs.
inline constexpr int kTileOutputs = 16;
inline constexpr int kStepInputs = 32;
/// A weight needs 24 bits: three signed bytes.
inline constexpr int kLimbs = 3;

/// One thread's share of one limb of one step: its eight inputs, for each of its two outputs.
struct alignas(16) WeightFragment {
  uint32_t words[4];
};

/// 16 outputs.
struct alignas(16) WeightTile {
  int32_t first_input;  ///< Of its first step.
  int32_t steps;
  int32_t fragments;  ///< Where they begin: by step, then limb from the highest, then thread.
};

/// Tiles along y that share their input rows, which begin at the first tile's first.
struct alignas(16) TileBand {
  int32_t first_tile;
  int32_t end_tile;
  int32_t first_input;
  int32_t steps;
};

struct WeightTiles {
  std::vector<WeightTile> tiles;
  std::vector<WeightFragment> fragments;
  std::vector<TileBand> bands;
};

/// Steps begin at multiples of 8 pixels. Outputs are in the order that leaves each thread with four
/// neighbouring pixels after the second product.
WeightTiles tiles_along_x(const FilterAxis& axis);
/// A band has at most `band_steps` steps, which is at least `most_tile_steps(axis)`.
WeightTiles tiles_along_y(const FilterAxis& axis, int band_steps);

/// The most steps that a tile's own inputs can fill.
int most_tile_steps(const FilterAxis& axis);

}  // namespace twinbit::detail
