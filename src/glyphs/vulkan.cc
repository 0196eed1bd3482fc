#include "backends/vulkan/vulkan_queue.h"
#include "core/fail.h"
#include "glyphs/paths.h"

namespace twinbit::detail {

extern const Shader kGlyphsShader;

void rasterize_vulkan(Queue& queue, const glyphs::TileJob& job) {
  constexpr int64_t kMostGroupsAcross = 32768;
  VulkanQueue& vulkan = as_vulkan(queue);
  if (job.most_trips + 4 * glyphs::kMostTileSide > vulkan.traits().most_trips) {
    refuse(
        "rasterize: too many curves meet in one place for {}, which cuts long loops short; "
        "use another device",
        queue.device().name());
  }
  // A table's part may be empty, and so begin where the table ends.
  const uint64_t tiles = vulkan.address_of(job.tiles);
  const auto in_table = [&](const void* part) {
    return tiles + (reinterpret_cast<uintptr_t>(part) - reinterpret_cast<uintptr_t>(job.tiles));
  };
  const struct {
    uint64_t addresses[4];
    int32_t numbers[4];
  } pushed = {{tiles, in_table(job.entries), in_table(job.curves), vulkan.address_of(job.coverage)},
              {job.width, job.first_row, job.end_row, job.tile_count}};
  const int64_t down = divide_up(job.tile_count, kMostGroupsAcross);
  vulkan.dispatch(
      {&kGlyphsShader, {glyphs::kGlyphThreads}}, std::as_bytes(std::span(&pushed, 1)),
      {static_cast<uint32_t>(divide_up(job.tile_count, down)), static_cast<uint32_t>(down), 1});
}

}  // namespace twinbit::detail
