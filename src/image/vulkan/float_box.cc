// Box blur of floats on Vulkan: sizes the groups, and dispatches them.
#include "backends/vulkan/dispatches.h"
#include "image/gpu/float_box/passes.h"
#include "image/paths.h"

namespace twinbit::detail {

extern const Shader kFloatBoxShader;

namespace {

// On an H100, tiles of twice this size take half again as long.
constexpr int kThreadSamples = 8;
constexpr int kThreads = 256;

class VulkanTileRunner final : public TileRunner {
 public:
  explicit VulkanTileRunner(Queue& queue)
      : queue_(as_vulkan(queue)),
        threads_(queue_.traits().most_threads >= kThreads ? kThreads : kThreads / 2),
        fuses_(queue_.traits().rounds_on_request && queue_.fuses(Type::float32)),
        dispatches_(queue) {}

  unsigned tile_samples() const override { return threads_ * kThreadSamples; }

  int64_t address_of(const void* pointer) override {
    return static_cast<int64_t>(queue_.address_of(pointer));
  }

  void add(const TileWork& work, int channels, int64_t groups) override {
    constexpr int64_t kTripsOfPart = 32;
    dispatches_.add(
        {&kFloatBoxShader, {threads_, channels, work.depth > 0 ? 1 : 0, fuses_ ? 1 : 0}, true},
        work, groups, kTripsOfPart << work.depth);
  }

  void launch() override { dispatches_.run(); }

 private:
  VulkanQueue& queue_;
  int threads_;
  bool fuses_;
  Dispatches<TileWork> dispatches_;
};

}  // namespace

void float_box_vulkan(Queue& queue, std::span<const Task> tasks) {
  VulkanTileRunner runner(queue);
  run_float_boxes(queue, runner, tasks);
}

}  // namespace twinbit::detail
