#include "core/backend.h"
#include "support/devices.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

class GpuMemory : public DeviceTest {};
TWINBIT_TEST_ON(GpuMemory, "cuda", "vulkan");

constexpr int64_t kMostScratchBytes = 32 << 20;

// Many small planes, and one that is too large to go at once.
TEST_P(GpuMemory, ALongFilterGoesThroughBoundedScratch) {
  const BlurOptions options{.sigma = 1, .layout = Layout::nhwc};
  for (const Shape& shape : {Shape{70, 256, 130, 4}, Shape{1, 1100, 2000, 4}}) {
    const Array<float> images = counting<float>(shape);
    ASSERT_GT(images.bytes(), kMostScratchBytes);
    const Stream stream(device());
    const AnyArray blurred = blur(images.to(device()), options, stream);
    stream.wait();
    EXPECT_EQ(hash(blurred), hash(blur(images, options, Device::cpu())));

    int64_t scratch_bytes = 0;
    for (const auto& buffer : stream.queue().scratch_stack().buffers)
      scratch_bytes += buffer->bytes();
    EXPECT_GT(scratch_bytes, 0);
    EXPECT_LE(scratch_bytes, kMostScratchBytes);
  }
}

}  // namespace
}  // namespace twinbit::test
