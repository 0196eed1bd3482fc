// How a box blur of floats is cut up on a GPU, whichever API runs it.
//
// One kernel sums a tile along x, along y, or both. Short windows go in one pass. Longer ones,
// whose margins would fill a tile, and a volume's third axis, go through bounded scratch.
#pragma once

#include <span>

#include "image/float_box.h"
#include "image/gpu/addresses.h"

namespace twinbit::detail {

#include "image/gpu/float_box/records-inl.h"

/// What a back end gives to `run_float_boxes`.
class TileRunner {
 public:
  virtual ~TileRunner() = default;

  /// A power of two, from 1,024.
  virtual unsigned tile_samples() const = 0;
  virtual int64_t address_of(const void* pointer) = 0;
  virtual void add(const TileWork& work, int channels, int64_t groups) = 0;
  /// Runs what was added, before anything that is added later.
  virtual void launch() = 0;
};

void run_float_boxes(Queue& queue, TileRunner& runner, std::span<const Task> tasks);

}  // namespace twinbit::detail
