#include <gmock/gmock.h>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/readback.h"

namespace twinbit::test {
namespace {

class Pinned : public DeviceTest {};
TWINBIT_TEST_ON(Pinned, "cpu", "cuda", "vulkan");

TEST_P(Pinned, IsAnArrayOfTheCpus) {
  const auto array = Array<float>::pinned({2, 3}, device());
  array(1, 2) = 5;
  EXPECT_EQ(array.device(), Device::cpu());
  EXPECT_TRUE(array.buffer()->is_pinned_for(device()));
  EXPECT_EQ(values_of<float>(array.to(device())).back(), 5);
  EXPECT_TRUE(Array<float>::pinned({0}, device()).to(device()).empty());
}

class PinnedForGpu : public DeviceTest {};
TWINBIT_TEST_ON(PinnedForGpu, "cuda", "vulkan");

TEST_P(PinnedForGpu, RunningOutIsAnError) {
  EXPECT_TRUE(fails_with(ErrorKind::out_of_memory, "1125899906842624 bytes",
                         [&] { Array<uint8_t>::pinned({1LL << 50}, device()); }));
}

// Long copies may go by other queues than the work between them.
TEST_P(Pinned, CopiesStayInOrderWithOtherWork) {
  const Shape shape{600, 700};
  const auto first = Array<int32_t>::pinned(shape, device());
  const auto second = Array<int32_t>::pinned(shape, device());
  const Array<int32_t> landed(shape, device());
  const Array<int32_t> flipped(shape, device());
  copy(counting<int32_t>(shape), first);
  const Stream stream(device());
  for (int turn = 0; turn < 3; ++turn) {
    copy(stream, turn == 1 ? second : first, landed);
    copy(stream, landed.flip(0), flipped);
    copy(stream, flipped, turn == 1 ? first : second);
  }
  stream.wait();
  EXPECT_EQ(hash(second), hash(counting<int32_t>(shape).flip(0)));
}

TEST_P(Pinned, OutlivesItsLastHandleWhileACopyIsQueued) {
  const Array<uint8_t> landed({1 << 20}, device());
  const Stream stream(device());
  {
    const auto sent = Array<uint8_t>::pinned(landed.shape(), device());
    std::ranges::fill(sent.elements(), 1);
    copy(stream, sent, landed);
  }
  std::ranges::fill(Array<uint8_t>::pinned(landed.shape(), device()).elements(), 2);
  stream.wait();
  EXPECT_EQ(hash(landed), hash(filled<uint8_t>(landed.shape(), 1)));
}

TEST_P(Pinned, AReadbackHasTheValuesOfItsOwnMoment) {
  const Array<int32_t> state({300, 400}, device());
  const Stream stream(device());
  std::vector<Readback> frames;
  for (int frame = 0; frame < 4; ++frame) {
    copy(stream, filled<int32_t>(state.shape(), frame), state);
    frames.emplace_back(stream, frame % 2 == 0 ? AnyView(state) : state.permute({1, 0}));
  }
  for (int frame = 3; frame >= 0; --frame) {
    const Array<int32_t> result = frames[frame].collect();
    EXPECT_TRUE(frames[frame].done());
    EXPECT_EQ(result.shape()[0], frame % 2 == 0 ? 300 : 400);
    EXPECT_EQ(hash(result), hash(filled<int32_t>(state.shape(), frame)));
  }
}

}  // namespace
}  // namespace twinbit::test
