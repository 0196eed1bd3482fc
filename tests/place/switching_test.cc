// Things with state go from one placement to another between frames.
#include <gmock/gmock.h>

#include "core/place/roster.h"
#include "core/random.h"
#include "support/devices.h"
#include "support/errors.h"
#include "support/faulty_device.h"
#include "twinbit/crowd.h"
#include "twinbit/simulation.h"
#include "twinbit/skinning.h"

namespace twinbit::test {
namespace {

constexpr int kFrames = 1000;

/// Gives each frame's placement.
using Schedule = std::function<Placement()>;

OceanSpec harbour() {
  constexpr BuoyancyMethod kPoints = BuoyancyMethod::points;
  return {.sea = {.waves = {{.amplitude = 0.1, .wavelength = 30}}},
          .ships = {{.size = {{20, 4, 8}}, .draft = 2, .speed = 5, .method = kPoints},
                    {.size = {{4, 1, 1.5}}, .draft = 0.25, .position = {10, 9}, .method = kPoints}},
          .touches = {{.x = 12, .z = 12, .time = 3}},
          .step = 0.01,
          .foam = FoamSpec{.texels = 16}};
}

// Where a stream's results must be, or where a placement that waits likes them.
Array<float> array_for(const Placement& where, const Shape& shape) {
  return Array<float>(shape, where.device_for(Device::cpu()));
}

uint64_t hash_after(const Placement& where, const AnyView& view) {
  if (where.stream() != nullptr) where.stream()->wait();
  return hash(view);
}

std::vector<uint64_t> ocean_frames(const Schedule& next) {
  OceanSimulation ocean(harbour(), next());
  std::vector<uint64_t> hashes;
  for (int frame = 0; frame < kFrames; ++frame) {
    const Placement where = next();
    ocean.move_to(where);
    EXPECT_EQ(ocean.foam(0).texture().device(), where.device_for(Device::cpu()));
    ocean.step();
    if (frame % 5 != 4) continue;  // So most moves meet queued work.
    const Array<float> vertices = array_for(where, {4, 4, 6});
    sea_grid(where, ocean.sea(), {0, -20, 40, 20}, ocean.time(), vertices);
    hashes.push_back(hash_after(where, vertices));
    std::vector<std::byte> state = ocean.save();
    hashes.push_back(
        std::hash<std::string_view>()({reinterpret_cast<const char*>(state.data()), state.size()}));
  }
  EXPECT_GT(std::ranges::max(values_of<float>(ocean.foam(0).texture())), 0.1);
  return hashes;
}

std::vector<uint64_t> crowd_frames(const Schedule& next) {
  constexpr int kCharacters = 20;
  const Model model(walking_figure());
  Crowd crowd({model});
  for (int index = 0; index < kCharacters; ++index) crowd.spawn(0);
  detail::Random random(3);
  std::vector<uint64_t> hashes;
  for (int frame = 0; frame < kFrames; ++frame) {
    const Character character = crowd.at_row(0, random.between(0, kCharacters - 1));
    if (random.one_in(10)) {
      crowd.remove(character);
      crowd.spawn(0);
    } else {
      crowd.play(character, {.clip = static_cast<int>(random.between(0, 3)), .fade = 0.2});
    }
    crowd.set_time(frame / 60.);
    const Placement where = next();
    const Array<float> poses =
        array_for(where, pose_shape(model, PoseOutput::palette, kCharacters));
    crowd.pose(where, poses);
    hashes.push_back(hash_after(where, poses));
  }
  return hashes;
}

Placement on_the_cpu() {
  return Device::cpu();
}

class Switching : public DeviceTest {
 protected:
  Schedule at_random() const {
    const Device cpu = Device::cpu();
    const Device other = FaultyProcessor::make().device();
    const std::vector<Placement> all = {{},
                                        cpu,
                                        {cpu, {.threads = 1}},
                                        other,
                                        device(),
                                        Stream(device()),
                                        Stream(device()),
                                        Placement::fastest_of({cpu, device()}),
                                        Placement::split({cpu, device()}),
                                        Placement::split({device(), cpu}, {.shares = {1, 1}}),
                                        Placement::split({other, device()}, {.shares = {1, 2}})};
    return [all, random = detail::Random(9), index = int64_t{0}]() mutable {
      if (random.one_in(2)) index = random.between(0, std::ssize(all) - 1);
      return all[index];
    };
  }
};
TWINBIT_TEST_ON(Switching, "reference", "cuda", "vulkan");

TEST_P(Switching, AnOceanKeepsItsBits) {
  EXPECT_EQ(ocean_frames(at_random()), ocean_frames(on_the_cpu));
}

TEST_P(Switching, ACrowdKeepsItsBits) {
  EXPECT_EQ(crowd_frames(at_random()), crowd_frames(on_the_cpu));
}

TEST(AMove, ThatFailsLeavesTheOceanWhole) {
  OceanSimulation stayed(harbour());
  stayed.advance_to(0.2);
  for (int call = 0; call < 10; ++call) {
    FaultyProcessor& faulty = FaultyProcessor::make();
    OceanSimulation ocean(harbour());
    ocean.advance_to(0.1);
    faulty.fail_at(call, ErrorKind::out_of_memory);
    EXPECT_TRUE(fails_with(ErrorKind::out_of_memory, "told to fail",
                           [&] { ocean.move_to(faulty.device()); }));
    ocean.advance_to(0.2);
    EXPECT_EQ(ocean.save(), stayed.save()) << call;
  }
}

TEST(Tables, CrossToADeviceOnce) {
  const Sea sea = Sea({.spectra = {{.sea_state = 4, .components = 64}}})
                      .with_rings(std::vector<Ring>(30, {.x = 1, .z = 1}));
  const Model model(walking_figure());
  const Array<float> palettes = pose(model, filled<float>({4}, 0.5f));
  const Array<double> points = filled<double>({4, 3}, 1);
  for (const bool is_held : {false, true}) {
    FaultyProcessor& other = FaultyProcessor::make();
    detail::speeds_of(other.device());
    const Device holder = is_held ? other.device() : Device::cpu();
    const Poses poses{palettes.to(holder)};
    const AnyArray given = points.to(holder);
    const Array<float> vertices({2, 2, 6}, holder);
    const Array<float> probed({4, 7}, holder);
    const Array<float> boxes({4, 2, 3}, holder);
    const auto bytes_crossing = [&](const Placement& where) {
      const int64_t before = other.uploaded + other.downloaded;
      sea_grid(where, sea, {0, 0, 9, 9}, 1, vertices);
      probe_sea(where, sea, given, probed);
      pose_bounds(where, model, poses, boxes);
      return other.uploaded + other.downloaded - before;
    };
    // The rings' pass takes each result there and back once more, and the boxes go both ways.
    const int64_t of_arrays = 3 * (vertices.bytes() + probed.bytes()) + 2 * points.bytes() +
                              palettes.bytes() + 2 * boxes.bytes();
    for (const Placement& where :
         {Placement(), Placement::fastest_of({other.device()}),
          Placement::split({Device::cpu(), other.device()}, {.shares = {1, 0}}),
          Placement::split({Device::cpu(), other.device()}, {.shares = {1, 1}})}) {
      bytes_crossing(where);
      EXPECT_LE(bytes_crossing(where), of_arrays) << is_held;
    }
  }
}

}  // namespace
}  // namespace twinbit::test
