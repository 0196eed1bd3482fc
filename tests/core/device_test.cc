#include <gmock/gmock.h>

#include "core/known_answers.h"
#include "support/devices.h"
#include "support/errors.h"

namespace twinbit::test {
namespace {

TEST(Device, OpensByName) {
  EXPECT_EQ(Device::open("cpu"), Device::cpu());
  EXPECT_EQ(Device::open("cpu", {.threads = 1}).threads(), 1);
  EXPECT_EQ(Device::open("reference").backend(), Backend::reference);
  EXPECT_TRUE(Device::open("reference").reaches(Device::cpu()));
  ASSERT_FALSE(Device::simd_targets().empty());
  for (const std::string& target : Device::simd_targets()) {
    EXPECT_THAT(Device::open("cpu:" + target).description(), testing::StartsWith(target));
  }
}

TEST(Device, NeverFallsBackFromANamedOne) {
  EXPECT_TRUE(is_refused("'gpu' is no device", [] { Device::open("gpu"); }));
  EXPECT_TRUE(is_refused("a number follows", [] { Device::open("cuda:"); }));
  EXPECT_TRUE(is_refused("a number follows", [] { Device::open("cuda:1x"); }));
  EXPECT_TRUE(is_refused("as in vulkan:0", [] { Device::open("vulkan:-1"); }));
  EXPECT_TRUE(
      fails_with(ErrorKind::device_unavailable, "vulkan", [] { Device::open("vulkan:99"); }));
  EXPECT_TRUE(is_refused("not -1", [] { Device::open("cpu", {.threads = -1}); }));
  EXPECT_TRUE(fails_with(ErrorKind::device_unavailable, "cuda", [] { Device::open("cuda:99"); }));
  EXPECT_TRUE(fails_with(ErrorKind::device_unavailable, "SIMD targets are",
                         [] { Device::open("cpu:mmx"); }));
}

TEST(Device, ListSaysWhichOnesOpen) {
  const std::vector<DeviceStatus> statuses = Device::list();
  ASSERT_GE(statuses.size(), 3U);
  for (const DeviceStatus& status : statuses) {
    if (status.problem.empty()) {
      EXPECT_EQ(Device::open(status.name).description(), status.description);
    } else {
      EXPECT_TRUE(fails_with(ErrorKind::device_unavailable, status.problem,
                             [&] { Device::open(status.name); }));
    }
  }
}

TEST(KnownAnswers, NameADeviceThatFusesOrFlushes) {
  detail::KnownAnswers right;
  right.compute();
  EXPECT_NO_THROW(right.check("card"));
  detail::KnownAnswers fused = right;
  fused.unfused = 0x1p-24f;
  EXPECT_TRUE(
      fails_with(ErrorKind::device_unavailable, "card failed", [&] { fused.check("card"); }));
  detail::KnownAnswers flushed = right;
  flushed.subnormal = 0;
  EXPECT_TRUE(
      fails_with(ErrorKind::device_unavailable, "subnormal", [&] { flushed.check("card"); }));
}

TEST(Placement, AutoIsWhereTheDataIs) {
  const Device reference = Device::open("reference");
  EXPECT_EQ(Placement().device_for(reference), reference);
  EXPECT_EQ(Placement::parse("auto", {.threads = 1}).device_for(Device::cpu()).threads(), 1);
  EXPECT_EQ(Placement::parse("reference").device_for(Device::cpu()), reference);
}

class Streams : public DeviceTest {};
TWINBIT_TEST_ON(Streams, "cpu", "cuda", "vulkan");

TEST_P(Streams, AnEventOrdersOneAfterAnother) {
  const Array<uint8_t> source = counting<uint8_t>({2000, 2000});
  const AnyArray first = source.to(device());
  const Array<uint8_t> second(source.shape(), device());
  const Array<uint8_t> third(source.shape(), device());
  const Stream producer(device());
  const Stream consumer(device());
  const Event start = producer.record();
  for (int repeat = 0; repeat < 5; ++repeat) copy(producer, first, third);
  copy(producer, first.flip(0), second);
  const Event produced = producer.record();
  consumer.wait_for(produced);
  copy(consumer, second.flip(0), third);
  consumer.wait();
  EXPECT_TRUE(produced.done());
  EXPECT_GT(produced.seconds_since(start), 0);
  EXPECT_EQ(hash(third), hash(source));
}

}  // namespace
}  // namespace twinbit::test
