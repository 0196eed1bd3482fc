#include "twinbit/cuda.h"

#include <cuda_runtime_api.h>

#include <future>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/image.h"
#include "twinbit/readback.h"

namespace twinbit::test {
namespace {

class Cuda : public DeviceTest {};
TWINBIT_TEST_ON(Cuda, "cuda");

TEST_P(Cuda, WorksInOrderOnTheCallersStreamAndMemory) {
  cudaStream_t native = nullptr;
  void* memory = nullptr;
  ASSERT_EQ(cudaStreamCreate(&native), cudaSuccess);
  ASSERT_EQ(cudaMalloc(&memory, 300), cudaSuccess);
  {
    const Stream stream = cuda::adopt_stream(device(), native);
    EXPECT_EQ(cuda::native_stream(stream), native);
    const Array<uint8_t> result({10, 10}, device());
    ASSERT_EQ(cudaMemsetAsync(memory, 77, 300, native), cudaSuccess);
    gray(stream, AnyView::adopt(memory, Type::uint8, {10, 10, 3}, {.device = device()}), result);
    ASSERT_EQ(cudaStreamSynchronize(native), cudaSuccess);
    EXPECT_EQ(values_of<uint8_t>(result), std::vector<uint8_t>(100, 77));
  }
  EXPECT_EQ(cudaFree(memory), cudaSuccess);
  EXPECT_EQ(cudaStreamDestroy(native), cudaSuccess);
}

TEST_P(Cuda, KeepsABufferUntilItsQueuedWorkEnds) {
  const Array<uint8_t> memory({64, 64, 3}, device());
  const Array<uint8_t> result({64, 64}, device());
  const Stream stream(device());
  bool released = false;
  gray(stream,
       View<uint8_t>::adopt(memory.data(), memory.shape(),
                            {.device = device(), .release = [&] { released = true; }}),
       result);
  EXPECT_FALSE(released);
  stream.wait();
  EXPECT_TRUE(released);
}

TEST_P(Cuda, LetsABufferGoAtAnEventAfterItsWork) {
  const Array<uint8_t> memory({8, 8, 3}, device());
  const Array<uint8_t> result({8, 8}, device());
  int releases = 0;
  const Stream stream(device());
  for (int frame = 1; frame <= 3; ++frame) {
    gray(stream,
         View<uint8_t>::adopt(memory.data(), memory.shape(),
                              {.device = device(), .release = [&] { ++releases; }}),
         result);
    stream.record().wait();
    EXPECT_EQ(releases, frame);
  }
}

TEST_P(Cuda, LetsBuffersGoInALoopThatNeverWaitsThroughUs) {
  const Array<uint8_t> memory({8, 8, 3}, device());
  const Array<uint8_t> result({8, 8}, device());
  int alive = 0;
  const Stream stream(device());
  for (int frame = 0; frame < 1000; ++frame, ++alive) {
    gray(stream,
         View<uint8_t>::adopt(memory.data(), memory.shape(),
                              {.device = device(), .release = [&] { --alive; }}),
         result);
    ASSERT_EQ(cudaStreamSynchronize(cuda::native_stream(stream)), cudaSuccess);
  }
  EXPECT_LE(alive, 64);
}

TEST_P(Cuda, PinnedCopiesReturnAndOtherStreamsRunWhileOneIsHeldUp) {
  const auto pinned = Array<int32_t>::pinned({100'000}, device());
  const Array<int32_t> on_gpu(pinned.shape(), device());
  const AnyArray other = counting<int32_t>(pinned.shape()).to(device());
  std::promise<void> gate;
  std::future<void> opened = gate.get_future();
  const Stream held(device());
  const Stream free(device());
  const auto wait_at_gate = [](void* future) {
    static_cast<std::future<void>*>(future)->wait_for(std::chrono::seconds(30));
  };
  ASSERT_EQ(cudaLaunchHostFunc(cuda::native_stream(held), wait_at_gate, &opened), cudaSuccess);

  copy(held, pinned, on_gpu);
  const Readback later(held, on_gpu);
  copy(Readback(free, other).collect(), pinned);
  EXPECT_FALSE(later.done());
  gate.set_value();
  EXPECT_EQ(hash(later.collect()), hash(other));
}

TEST_P(Cuda, RunningOutOfMemoryIsAnErrorAndNoMore) {
  EXPECT_TRUE(fails_with(ErrorKind::out_of_memory, "1125899906842624 bytes on cuda:0",
                         [&] { Array<uint8_t>({1LL << 50}, device()); }));
  EXPECT_EQ(values_of<uint8_t>(gray(filled<uint8_t>({1, 1, 3}, 9), {}, device())),
            std::vector<uint8_t>{9});
}

TEST_P(Cuda, NamesAnArrayThatIsInTheWrongPlace) {
  const Array<uint8_t> on_gpu({2, 2}, device());
  EXPECT_TRUE(is_refused("an array is on cpu",
                         [&] { gray(Stream(device()), Array<uint8_t>({2, 2, 3}), on_gpu); }));
  EXPECT_TRUE(is_refused("are on cuda:0", [&] { on_gpu(0, 0); }));
  EXPECT_TRUE(is_refused("not a CUDA device", [] { cuda::adopt_stream(Device::cpu(), nullptr); }));
}

}  // namespace
}  // namespace twinbit::test
