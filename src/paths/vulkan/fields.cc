#include "paths/gpu/fields.h"

#include "backends/vulkan/vulkan_queue.h"
#include "paths/field_plan.h"

namespace twinbit::detail {

extern const Shader kPathFieldsShader;

namespace {

class VulkanKernels final : public FieldKernels {
 public:
  explicit VulkanKernels(VulkanQueue& queue) : queue_(queue) {}

  uint64_t address_of(const void* pointer) override { return queue_.address_of(pointer); }

  void launch(FieldStage stage, const FieldLaunch& launch, uint32_t across,
              uint32_t down) override {
    const Program program{&kPathFieldsShader,
                          {kFieldThreads, static_cast<int32_t>(stage), kMostSweepRounds}};
    queue_.dispatch(program, std::as_bytes(std::span(&launch, 1)), {across, down, 1});
  }

 private:
  VulkanQueue& queue_;
};

}  // namespace

void field_vulkan(Queue& queue, const FieldJob& job) {
  VulkanKernels kernels(as_vulkan(queue));
  field_gpu(queue, job, kernels);
}

}  // namespace twinbit::detail
