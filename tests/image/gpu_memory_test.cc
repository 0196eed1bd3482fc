#include "core/backend.h"
#include "support/devices.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

constexpr int64_t kMostScratchBytes = 32 << 20;

class GpuMemory : public DeviceTest {
 protected:
  void expect_bounded_scratch(const Shape& shape, const BlurOptions& options) const {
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
};
TWINBIT_TEST_ON(GpuMemory, "cuda", "vulkan");

// Many small planes, and one that is too large to go at once.
TEST_P(GpuMemory, ALongFilterGoesThroughBoundedScratch) {
  for (const Shape& shape : {Shape{70, 256, 130, 4}, Shape{1, 1100, 2000, 4}})
    expect_bounded_scratch(shape, {.sigma = 1, .layout = Layout::nhwc});
}

// It is cut into planes, rows, columns, and a volume's blocks.
TEST_P(GpuMemory, SoDoesABoxOfFloats) {
  expect_bounded_scratch({70, 256, 130, 4}, {.radius = 30, .layout = Layout::nhwc});
  expect_bounded_scratch({1100, 2600, 3}, {.radius = 30});
  expect_bounded_scratch({1100, 2600, 3}, {.radius = 90, .border = Border::replicate});
  expect_bounded_scratch({130, 66, 1100}, {.radius = 2, .layout = Layout::dhw});
}

}  // namespace
}  // namespace twinbit::test
