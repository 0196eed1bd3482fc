#include "image/cuda/weight_tiles.h"

#include <algorithm>
#include <map>

namespace twinbit::detail {
namespace {

constexpr int kThreads = 32;
constexpr int kMostBandTiles = 16;

using OutputOrder = int (*)(int matrix_row);

int in_order(int matrix_row) {
  return matrix_row;
}

int in_fours(int matrix_row) {
  return matrix_row % 8 / 2 * 4 + matrix_row / 8 * 2 + matrix_row % 2;
}

int tile_count(const FilterAxis& axis) {
  return static_cast<int>(divide_up(axis.size(), kTileOutputs));
}

Range inputs_of(const FilterAxis& axis, int tile) {
  return axis.needs({tile * kTileOutputs, std::min((tile + 1) * kTileOutputs, axis.size())});
}

class TileBuilder {
 public:
  TileBuilder(const FilterAxis& axis, OutputOrder order) : axis_(axis), order_(order) {}

  /// The next tile, with its steps counted from `first_input`.
  void add(int first_input) {
    const auto tile = static_cast<int>(result.tiles.size());
    const auto steps =
        static_cast<int>(divide_up(inputs_of(axis_, tile).end - first_input, kStepInputs));
    // Most ratios repeat after a few tiles, and shared fragments stay in the first-level cache.
    std::vector<int32_t> pattern;
    for (int output = tile * kTileOutputs;
         output < std::min((tile + 1) * kTileOutputs, axis_.size()); ++output) {
      pattern.insert(pattern.end(),
                     {axis_.taps[output].first - first_input, axis_.taps[output].weights});
    }
    const auto [known, is_new] = fragments_of_.try_emplace(pattern, result.fragments.size());
    for (int step = 0; is_new && step < steps; ++step)
      add_step(tile, first_input + step * kStepInputs);
    result.tiles.push_back({first_input, steps, known->second});
  }

  WeightTiles result;

 private:
  int32_t weight(int output, int input) const {
    if (output >= axis_.size()) return 0;
    const Taps& taps = axis_.taps[output];
    return input >= taps.first && input < taps.end()
               ? axis_.weights[taps.weights + input - taps.first]
               : 0;
  }

  // The layout of mma.m16n8k32's first operand, with thread t of each four given inputs 8t to 8t+7.
  void add_step(int tile, int first_input) {
    const size_t first = result.fragments.size();
    result.fragments.resize(first + size_t{kLimbs} * kThreads);
    for (int thread = 0; thread < kThreads; ++thread) {
      for (int byte = 0; byte < 16; ++byte) {
        const int word = byte / 4;
        int32_t rest = weight(tile * kTileOutputs + order_(thread / 4 + word % 2 * 8),
                              first_input + thread % 4 * 8 + word / 2 * 4 + byte % 4);
        for (int limb = kLimbs - 1; limb >= 0 && rest != 0; --limb) {
          result.fragments[first + limb * kThreads + thread].words[word] |= (rest & 0xffu)
                                                                            << byte % 4 * 8;
          rest = (rest + 128) >> 8;
        }
      }
    }
  }

  const FilterAxis& axis_;
  OutputOrder order_;
  std::map<std::vector<int32_t>, int32_t> fragments_of_;
};

}  // namespace

WeightTiles tiles_along_x(const FilterAxis& axis) {
  TileBuilder builder(axis, in_fours);
  for (int tile = 0; tile < tile_count(axis); ++tile)
    builder.add(static_cast<int>(inputs_of(axis, tile).begin / 8 * 8));
  return std::move(builder.result);
}

WeightTiles tiles_along_y(const FilterAxis& axis, int band_steps) {
  TileBuilder builder(axis, in_order);
  std::vector<TileBand>& bands = builder.result.bands;
  for (int tile = 0; tile < tile_count(axis); ++tile) {
    const Range inputs = inputs_of(axis, tile);
    if (bands.empty() || tile - bands.back().first_tile == kMostBandTiles ||
        inputs.end - bands.back().first_input > band_steps * kStepInputs) {
      bands.push_back({tile, tile, static_cast<int32_t>(inputs.begin), 0});
    }
    TileBand& band = bands.back();
    band.end_tile = tile + 1;
    band.steps = static_cast<int32_t>(divide_up(inputs.end - band.first_input, kStepInputs));
    builder.add(static_cast<int>(inputs.begin - (inputs.begin - band.first_input) % kStepInputs));
  }
  return std::move(builder.result);
}

int most_tile_steps(const FilterAxis& axis) {
  int64_t most = 0;
  for (int tile = 0; tile < tile_count(axis); ++tile)
    most = std::max(most, inputs_of(axis, tile).size());
  return static_cast<int>(divide_up(most, kStepInputs));
}

}  // namespace twinbit::detail
