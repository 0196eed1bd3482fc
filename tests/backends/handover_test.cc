#include <gmock/gmock.h>

#include <chrono>
#include <filesystem>
#include <future>
#include <numeric>
#include <thread>

#include "backends/drawing_side.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

using testing::Each;
using vulkan::HandedArray;
using vulkan::Handover;
using vulkan::Route;
using vulkan::TimelinePoint;

Array<int32_t> numbers_of_frame(int64_t count, int frame) {
  Array<int32_t> numbers({count});
  std::iota(numbers.data(), numbers.data() + count, frame * 1'000'003);
  return numbers;
}

class Handing : public DrawingSide {
 protected:
  Route expected_route() const {
    if (GetParam() == "vulkan") return Route::same_device;
    return GetParam() == "cuda" && shares() ? Route::shared_memory : Route::upload;
  }

  static TimelinePoint hand_over(Handover& handover, const AnyView& from, const AnyView& to,
                                 std::optional<TimelinePoint> read = {}) {
    handover.begin(read);
    handover.copy(from, to);
    return handover.finish(to);
  }

  // Nothing here waits between the frames, so only the handover keeps them in order.
  void check_many_frames(Handover& handover) const {
    constexpr int kFrames = 40;
    constexpr int64_t kCount = 200'001;
    std::vector<AnyArray> sources;
    sources.reserve(kFrames);
    for (int frame = 0; frame < kFrames; ++frame)
      sources.push_back(
          numbers_of_frame(kCount, frame).to(handover.where().device_for(Device::cpu())));
    const HandedArray array = handover.make(Type::int32, {kCount});
    const Array<int32_t> log({kFrames, kCount}, drawing());
    std::optional<TimelinePoint> drawn;
    for (int frame = 0; frame < kFrames; ++frame) {
      const TimelinePoint ready = hand_over(handover, sources[frame], array.written, drawn);
      drawn = read(ready, array.drawn, log.select(0, frame));
    }
    reader().wait();
    for (int frame = 0; frame < kFrames; ++frame)
      EXPECT_EQ(hash(log.select(0, frame)), hash(numbers_of_frame(kCount, frame))) << frame;
  }
};
TWINBIT_TEST_ON_EVERY_DEVICE(Handing);

TEST_P(Handing, EachFrameIsReadWhole) {
  Handover handover(drawing(), device());
  EXPECT_EQ(handover.route(), expected_route());
  EXPECT_EQ(handover.where().stream() != nullptr, expected_route() != Route::upload);
  check_many_frames(handover);
  const vulkan::HandoverTimes times = handover.times();
  EXPECT_GT(times.compute_seconds, 0);
  EXPECT_EQ(times.copy_seconds > 0, expected_route() == Route::upload);
}

TEST_P(Handing, TakesAStream) {
  const Stream stream(GetParam() == "vulkan" ? drawing() : device());
  Handover handover(drawing(), stream);
  EXPECT_EQ(handover.route(), expected_route());
  if (expected_route() != Route::upload) {
    EXPECT_EQ(&handover.where().stream()->queue(), &stream.queue());
  }
  check_many_frames(handover);
}

TEST_P(Handing, ASplitIsUploaded) {
  Handover handover(drawing(), Placement::split({Device::open("cpu", {.threads = 1}), device()}));
  EXPECT_EQ(handover.route(), Route::upload);
  check_many_frames(handover);
}

TEST_P(Handing, TheDeviceWaitsForTheReadsAndTheHostDoesNot) {
  Handover handover(drawing(), device());
  const HandedArray array = handover.make(Type::int32, {1000});
  seen(hand_over(handover, filled<int32_t>({1000}, 1), array.written), array);
  EXPECT_THAT(values_of<int32_t>(array.written), Each(1));

  const TimelinePoint ready =
      hand_over(handover, filled<int32_t>({1000}, 2), array.written, gate());
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_FALSE(is_reached(ready));
  handover.times();
  // From a thread, as CUDA may put this copy behind the stream that is held back.
  std::future<std::vector<int32_t>> meanwhile;
  if (handover.route() == Route::shared_memory) {
    meanwhile = std::async(std::launch::async, values_of<int32_t>, array.written);
    if (meanwhile.wait_for(std::chrono::seconds(1)) == std::future_status::ready) {
      EXPECT_THAT(meanwhile.get(), Each(1));
    }
  }
  open_gate();
  EXPECT_THAT(values_of<int32_t>(seen(ready, array)), Each(2));
}

TEST_P(Handing, WhatIsNotWrittenStaysAndOnlyWhatIsGivenCrosses) {
  Handover handover(drawing(), device());
  const HandedArray rows = handover.make(Type::uint8, {3, 5});
  const HandedArray still = handover.make(Type::int32, {7});
  const AnyArray twos = filled<uint8_t>({5}, 2).to(handover.where().device_for(Device::cpu()));
  hand_over(handover, filled<int32_t>({7}, 9), still.written);
  hand_over(handover, filled<uint8_t>({3, 5}, 1), rows.written);

  const vulkan::Traffic before = vulkan::traffic();
  const TimelinePoint ready = hand_over(handover, twos, rows.written.select(0, 1));
  EXPECT_EQ(vulkan::traffic().uploaded - before.uploaded,
            expected_route() == Route::upload ? 5 : 0);
  EXPECT_THAT(values_of<uint8_t>(seen(ready, rows)),
              testing::ElementsAre(1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 1, 1, 1, 1, 1));
  EXPECT_THAT(values_of<int32_t>(seen(ready, still)), Each(9));
}

TEST_P(Handing, ArraysOutliveItAndWorkOutlivesArrays) {
  std::optional<Handover> handover(std::in_place, drawing(), device());
  const HandedArray kept = handover->make(Type::int32, {100});
  hand_over(*handover, filled<int32_t>({100}, 3), kept.written);
  {
    const HandedArray dropped = handover->make(Type::int32, {100});
    handover->begin(gate());
    handover->copy(filled<int32_t>({100}, 4), kept.written);
    handover->copy(filled<int32_t>({100}, 5), dropped.written);
    handover->finish(std::vector{kept.written, dropped.written});
  }
  open_gate();
  handover.reset();
  EXPECT_THAT(values_of<int32_t>(seen(gate(), kept)), Each(4));
}

TEST_P(Handing, AFrameMayBeLeftUnfinished) {
  Handover handover(drawing(), device());
  const HandedArray array = handover.make(Type::int32, {100});
  handover.begin();
  handover.copy(filled<int32_t>({100}, 1), array.written);
  const TimelinePoint ready = hand_over(handover, filled<int32_t>({100}, 2), array.written);
  EXPECT_THAT(values_of<int32_t>(seen(ready, array)), Each(2));
  handover.begin();
}

TEST_P(Handing, LeavesNoFileOpen) {
  const auto use = [&] {
    Handover handover(drawing(), device());
    const HandedArray array = handover.make(Type::int32, {100});
    hand_over(handover, filled<int32_t>({100}, 1), array.written);
  };
  const auto open_files = [] {
    return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
  };
  use();
  const auto before = open_files();
  for (int round = 0; round < 10; ++round) use();
  EXPECT_EQ(open_files(), before);
}

TEST_P(Handing, NamesEachMisuse) {
  EXPECT_TRUE(is_refused("cpu is not a Vulkan", [&] { Handover(Device::cpu(), device()); }));
  Handover handover(drawing(), device());
  const AnyView written = handover.make(Type::float32, {4, 4}).written;
  const AnyView foreign = Handover(drawing(), device()).make(Type::float32, {4, 4}).written;
  const Array<float> ones = filled<float>({4, 4}, 1);
  EXPECT_TRUE(is_refused("has no elements", [&] { handover.make(Type::uint8, {3, 0}); }));
  EXPECT_TRUE(is_refused("is null", [&] { handover.begin(TimelinePoint{}); }));
  EXPECT_TRUE(is_refused("call begin first", [&] { handover.finish(written); }));
  EXPECT_TRUE(is_refused("call begin first", [&] { handover.copy(ones, written); }));
  handover.begin();
  EXPECT_TRUE(is_refused("this handover made", [&] { handover.copy(ones, foreign); }));
  EXPECT_TRUE(is_refused("this handover made", [&] { handover.finish(foreign); }));
  EXPECT_TRUE(is_refused("give a packed part", [&] { handover.finish(written.slice(1, 0, 2)); }));
  handover.finish(written.slice(0, 0, 0));
  EXPECT_TRUE(is_refused("call begin first", [&] { handover.finish(written); }));
}

TEST_P(Handing, KnowsItsCard) {
  EXPECT_TRUE(vulkan::is_same_card(drawing(), handles.instance, handles.physical_device));
  EXPECT_EQ(vulkan::is_same_card(device(), handles.instance, handles.physical_device),
            expected_route() != Route::upload);
  EXPECT_TRUE(is_refused("must both be given", [&] { vulkan::is_same_card(device(), {}, {}); }));
}

class Unshared : public Handing {
  bool shares() const override { return false; }
};
TWINBIT_TEST_ON(Unshared, "cuda");

TEST_P(Unshared, ADeviceWithoutTheExtensionsGetsUploads) {
  Handover handover(drawing(), Stream(device()));
  EXPECT_EQ(handover.route(), Route::upload);
  check_many_frames(handover);
}

using Automatic = Handing;
TWINBIT_TEST_ON(Automatic, "vulkan");

TEST_P(Automatic, IsTheDrawingDeviceUnlessThatIsEmulated) {
  Handover handover(drawing(), Placement::parse("auto", {.threads = 1}));
  const Device computing =
      drawing().is_emulated() ? Device::open("cpu", {.threads = 1}) : drawing();
  EXPECT_EQ(handover.where().named_device(), computing);
  check_many_frames(handover);
}

using Traffic = DeviceTest;
TWINBIT_TEST_ON(Traffic, "cuda", "vulkan");

TEST_P(Traffic, CountsStagedAndPinnedCopies) {
  const Stream stream(device());
  const Array<uint8_t> on_gpu({2, 5'000'000}, device());
  const auto pinned = Array<uint8_t>::pinned({1000}, device());
  const Array<uint8_t> plain = counting<uint8_t>({5'000'000});
  const vulkan::Traffic before = vulkan::traffic();
  copy(stream, plain, on_gpu.select(0, 0));
  copy(stream, on_gpu.select(0, 0).slice(0, 0, 1000), pinned);
  copy(stream, on_gpu.select(0, 0).slice(0, 0, 100), on_gpu.select(0, 1).slice(0, 0, 100));
  copy(stream, pinned.slice(0, 0, 30), on_gpu.select(0, 1).slice(0, 0, 30));
  copy(stream, on_gpu.select(0, 1).slice(0, 0, 7), plain.slice(0, 0, 7));
  stream.wait();
  EXPECT_EQ(vulkan::traffic().uploaded - before.uploaded, 5'000'030);
  EXPECT_EQ(vulkan::traffic().downloaded - before.downloaded, 1007);
}

}  // namespace
}  // namespace twinbit::test
