#include <atomic>
#include <cstdlib>
#include <new>

#include "kernel/kernels.h"
#include "support/devices.h"
#include "twinbit/crowd.h"
#include "twinbit/image.h"
#include "twinbit/kernel.h"
#include "twinbit/linalg.h"
#include "twinbit/ships.h"
#include "twinbit/wake.h"
#include "twinbit/walkers.h"

namespace {

std::atomic<int64_t> allocated_bytes = 0;

void* counted(size_t bytes, size_t alignment) {
  allocated_bytes += static_cast<int64_t>(bytes);
  return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
}

}  // namespace

void* operator new(size_t bytes) {
  return counted(bytes, alignof(std::max_align_t));
}
void* operator new(size_t bytes, const std::nothrow_t&) noexcept {
  return counted(bytes, alignof(std::max_align_t));
}
void* operator new(size_t bytes, std::align_val_t alignment, const std::nothrow_t&) noexcept {
  return counted(bytes, static_cast<size_t>(alignment));
}
void operator delete(void* memory) noexcept {
  std::free(memory);
}
void operator delete(void* memory, size_t) noexcept {
  std::free(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}

namespace twinbit::test {
namespace {

class Allocation : public DeviceTest {};
TWINBIT_TEST_ON(Allocation, "cpu", "cuda");

TEST_P(Allocation, ASteadyLoopHasNone) {
  const AnyArray image = counting<uint8_t>({100, 120, 3}).to(device());
  const Array<uint8_t> blurred(image.shape(), device());
  const Array<uint8_t> grays({100, 120}, device());
  const Array<uint8_t> small({30, 40}, device());
  const AnyArray terms = counting<float>({50, 60}).to(device());
  const Array<float> sum(terms.shape(), device());
  const Array<float> product({50, 50}, device());
  const Array<float> pinned = Array<float>::pinned(terms.shape(), device());
  const AnyArray samples = counting<float>({20'000}).to(device());  // Two levels of `sum`.
  const Array<float> scaled(samples.shape(), device());
  const Array<float> total({1}, device());
  const Array<int32_t> numbers({3, 4, 5}, device());
  const Stream stream(Device::open(GetParam(), {.threads = 1}));
  const auto frame = [&] {
    blur(stream, image, blurred, {.radius = 30});
    blur(stream, image, blurred, {.sigma = 2});
    gray(stream, blurred, grays);
    resize(stream, grays, small);
    add(stream, terms, terms.flip(0), sum);
    matmul(stream, terms, terms.permute({1, 0}), product);
    copy(stream, sum, pinned);
    launch<kernels::scale>(stream, samples.shape(), samples, 0.5f, scaled);
    launch<kernels::number_groups>(stream, numbers.shape(), numbers);
    twinbit::sum(stream, scaled, total);
    stream.wait();
  };
  for (int warm_up = 0; warm_up < 3; ++warm_up) frame();
  const int64_t before = allocated_bytes;
  for (int repeat = 0; repeat < 20; ++repeat) frame();
  EXPECT_GT(before, 0);
  EXPECT_EQ(allocated_bytes, before);
}

TEST(FleetAllocation, ASteadyStepHasNone) {
  const Sea sea({.waves = {{.amplitude = 0.3, .wavelength = 30}}});
  Fleet fleet({{.size = {{20, 4, 8}}, .draft = 2, .route = {{15, 0}, {50, 50}}},
               {.size = {{2, 0.5, 1}}, .draft = 0.2, .method = BuoyancyMethod::points},
               {.size = {{20, 4, 8}}, .draft = 2, .forecast = 0.5}},
              sea, 0, Device::open("cpu", {.threads = 1}));
  const auto frame = [&] {
    fleet.set_rudder(1, 5);
    fleet.step(sea, 0.2);
    fleet.forces(0, sea, fleet.state(0), fleet.time());
  };
  frame();
  const int64_t before = allocated_bytes;
  for (int repeat = 0; repeat < 20; ++repeat) frame();
  EXPECT_EQ(allocated_bytes, before);
}

TEST_P(Allocation, FoamAndRingsHaveNone) {
  const Stream stream(Device::open(GetParam(), {.threads = 1}));
  FoamTrail trail({20, 8, 2}, {.texels = 64}, stream);
  const Sea sea = Sea().with_rings(std::array{Ring{}});
  const AnyArray positions = counting<float>({10, 3}).to(device());
  const Array<float> foam({10}, device());
  const Array<float> vertices({8, 8, 6}, device());
  const auto frame = [&](double time) {
    trail.step({}, {.x = 5 * time, .velocity = {5, 0}}, 0.5);
    trail.sample(positions, {}, foam);
    sea_grid(stream, sea, {0, 0, 5, 5}, time, vertices);
    stream.wait();
    EXPECT_NE(sea.probe(1.5, 0, time).height, 0);
  };
  for (int warm_up = 0; warm_up < 3; ++warm_up) frame(1);
  const int64_t before = allocated_bytes;
  for (int repeat = 2; repeat < 7; ++repeat) frame(repeat * 0.5);
  EXPECT_EQ(allocated_bytes, before);
}

TEST_P(Allocation, ACrowdWithinItsRoomHasNone) {
  const Stream stream(Device::open(GetParam(), {.threads = 1}));
  const Model figure(walking_figure());
  Crowd crowd({figure});
  crowd.reserve(0, 100, 3);
  for (int i = 0; i < 50; ++i) crowd.spawn(0);
  const Array<float> palettes(pose_shape(figure, PoseOutput::palette, 100), device());
  std::vector<float> alone(size_t{64} * 12);
  const auto frame = [&](int index) {
    crowd.set_time(index);
    crowd.remove(crowd.at_row(0, index));
    crowd.spawn(0);
    const Character added = crowd.spawn(0);
    crowd.play(added, {.clip = 0, .root_motion = RootMotion::travel});
    crowd.play(added, {.clip = 1, .fade = 0.5});
    crowd.set_layer(added, 0, {.playback = {3}, .mask = 0});
    crowd.pose(stream, palettes);
    crowd.pose_one(added, alone);
    stream.wait();
  };
  for (int warm_up = 0; warm_up < 3; ++warm_up) frame(warm_up);
  const int64_t before = allocated_bytes;
  for (int index = 3; index < 50; ++index) frame(index);
  EXPECT_EQ(allocated_bytes, before);
}

TEST(WalkersAllocation, AFrameHasNone) {
  const Model figure(walking_figure());
  Walkers walkers(figure, {.count = 50, .clips = {{figure.clip("walk")}, {figure.clip("idle")}}});
  const int64_t before = allocated_bytes;
  for (int frame = 0; frame < 600; ++frame) walkers.advance_to(frame / 10.0);
  EXPECT_EQ(allocated_bytes, before);
}

TEST(WorkingMemory, IsFarBelowTheImagesSize) {
  const Device device = Device::open("cpu", {.threads = 1});
  const Array<uint8_t> image = filled<uint8_t>({2160, 3840, 3}, 1);
  const Array<uint8_t> blurred(image.shape());
  const Array<uint8_t> small({720, 1280, 3});
  const int64_t before = allocated_bytes;
  EXPECT_GT(before, image.bytes());
  blur(device, image, blurred, {.radius = 511});
  resize(device, image, small);
  EXPECT_LT(allocated_bytes - before, image.bytes() / 25);
}

}  // namespace
}  // namespace twinbit::test
