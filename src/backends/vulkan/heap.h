#pragma once

#include <map>
#include <mutex>

#include "backends/vulkan/memory_block.h"

namespace twinbit::detail {

/// Shares large blocks out among arrays, as a driver may allow only 4,096 allocations. An array's
/// pointer is the CPU's where memory is shared, and otherwise the shaders' address.
class Heap {
 public:
  struct Place {
    VkBuffer buffer;
    int64_t offset;
    uint64_t address;
  };

  explicit Heap(const Gpu& gpu) : gpu_(gpu) {}

  void* allocate(int64_t bytes);
  void release(void* pointer, int64_t bytes);
  /// Throws for a pointer that is not into this heap.
  Place place_of(const void* pointer);

 private:
  struct Block {
    MemoryBlock memory;
    std::map<int64_t, int64_t> free_sizes_by_offset;

    bool is_empty() const;
  };
  using Blocks = std::map<uintptr_t, Block>;

  Blocks::iterator block_of(const void* pointer);
  Blocks::iterator add_block(int64_t bytes);
  void drop_empty_blocks(int64_t kept_bytes);

  const Gpu& gpu_;
  std::mutex mutex_;
  Blocks blocks_;
};

}  // namespace twinbit::detail
