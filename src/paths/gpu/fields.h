// Fields on a GPU: what CUDA and Vulkan share.
//
// A group relaxes one tile in shared memory, by sweeps from all four sides at once. If its edge
// changes, it wakes the tiles beyond. A launch takes the awake tiles of one of four colours, no two
// of which touch: so groups never wait for one another, and no distance is read while it is
// written. When all tiles sleep, no step can improve any cell, and only the true distances are so.
#pragma once

#include <cstdint>

#include "paths/steps.h"

namespace twinbit::detail {

class Queue;
struct FieldJob;

inline constexpr int kFieldTile = 32;
inline constexpr int kFieldThreads = 4 * kFieldTile;
/// A tile that needs more rounds of sweeps stays awake, so that it does not hold up the others.
inline constexpr int kMostSweepRounds = 6;

enum class FieldStage : int32_t { clear, seed, relax, flow };

/// fields.comp has the same layout. Addresses are those that the device's code uses.
struct FieldLaunch {
  uint64_t costs;
  uint64_t distances;
  uint64_t flow;
  uint64_t goals;
  /// A word for each tile, with a border of unused ones. One more word holds the number of the
  /// last launch that woke any.
  uint64_t awake;
  int32_t width;
  int32_t height;
  int32_t awake_width;
  int32_t awake_words;
  int32_t goal_count;
  uint32_t number;  ///< From 1.
  int32_t first_tile_x;
  int32_t first_tile_y;
};

/// What differs between the back ends.
class FieldKernels {
 public:
  virtual ~FieldKernels() = default;
  virtual uint64_t address_of(const void* pointer) = 0;
  /// Groups have `kFieldThreads` threads. Each launch sees all that earlier ones wrote.
  virtual void launch(FieldStage stage, const FieldLaunch& launch, uint32_t across,
                      uint32_t down) = 0;
};

void field_gpu(Queue& queue, const FieldJob& job, FieldKernels& kernels);

}  // namespace twinbit::detail
