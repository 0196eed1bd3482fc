// Whole frames of a sea with wakes, foam and a crowd, as a renderer would ask for them.
#include <atomic>
#include <future>

#include "backends/drawing_side.h"
#include "twinbit/crowd.h"
#include "twinbit/simulation.h"
#include "twinbit/skinning.h"

namespace twinbit::test {
namespace {

using vulkan::HandedArray;
using vulkan::Handover;
using vulkan::TimelinePoint;

constexpr int kCharacters = 20;
constexpr int kTexels = 32;

/// Its ring table and one of its characters change in every frame.
class Harbour {
 public:
  explicit Harbour(Handover& handover)
      : handover_(handover), foam_({20, 6, 2}, {.texels = kTexels}, handover.where()) {
    crowd_.reserve(0, kCharacters, 3);
    for (int index = 0; index < kCharacters; ++index)
      characters_.push_back(crowd_.spawn(0, {.position = {static_cast<float>(index), 0, 0}}));
    for (const Shape& shape :
         {Shape{24, 32, 6}, Shape{kTexels, kTexels},
          pose_shape(figure_, PoseOutput::palette, kCharacters), Shape{kCharacters, 2, 3}}) {
      arrays.push_back(handover.make(Type::float32, shape));
      written_.push_back(arrays.back().written);
    }
  }

  TimelinePoint next_frame(std::optional<TimelinePoint> read) {
    const double time = ++frame_ / 10.0;
    rings_.push_back({.x = time, .z = 5, .time = time - 1, .amplitude = 0.2, .wavelength = 4});
    crowd_.set_time(time);
    crowd_.play(characters_[frame_ % kCharacters], {.clip = figure_.clip("run")});
    const Placement& where = handover_.where();
    handover_.begin(read);
    sea_grid(where, sea_.with_rings(rings_), {.x1 = 20, .z1 = 20}, time, written_[0]);
    foam_.step({}, {.x = 6 * time, .velocity = {6, 0}}, 0.1);
    handover_.copy(foam_.texture(), written_[1]);
    crowd_.pose(where, written_[2]);
    pose_bounds(where, figure_, {written_[2]}, written_[3]);
    return handover_.finish(written_);
  }

  std::vector<HandedArray> arrays;

 private:
  Handover& handover_;
  Sea sea_{{.spectra = {{.significant_height = 1, .peak_period = 5}}}};
  std::vector<Ring> rings_;
  FoamTrail foam_;
  Model figure_{walking_figure()};
  Crowd crowd_{{figure_}};
  std::vector<Character> characters_;
  std::vector<AnyView> written_;
  int frame_ = 0;
};

std::atomic<int> objects_made = 0;

template <auto Member>
struct Counted;

template <class... Arguments, VkResult (*detail::VulkanFunctions::*Member)(Arguments...)>
struct Counted<Member> {
  static VkResult call(Arguments... arguments) {
    ++objects_made;
    return (detail::VulkanInstance::get().functions().*Member)(arguments...);
  }
};

// On lavapipe, a kernel with loops reads back whether they were cut short. These are all short.
void properties_of_a_card(VkPhysicalDevice physical, VkPhysicalDeviceProperties2* all) {
  detail::VulkanInstance::get().functions().GetPhysicalDeviceProperties2(physical, all);
  for (auto* link = static_cast<VkBaseOutStructure*>(all->pNext); link != nullptr;
       link = link->pNext) {
    if (link->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES) continue;
    // NOLINTNEXTLINE(bugprone-invalid-enum-default-initialization): it is no known driver.
    reinterpret_cast<VkPhysicalDeviceVulkan12Properties*>(link)->driverID = {};
  }
}

PFN_vkVoidFunction watched_function(VkInstance instance, const char* name) {
  using Functions = detail::VulkanFunctions;
  const auto any = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
  const std::string_view wanted = name;
  if (wanted == "vkGetPhysicalDeviceProperties2") return any(properties_of_a_card);
  if (wanted == "vkAllocateMemory") return any(Counted<&Functions::AllocateMemory>::call);
  if (wanted == "vkCreateQueryPool") return any(Counted<&Functions::CreateQueryPool>::call);
  if (wanted == "vkCreateSemaphore") return any(Counted<&Functions::CreateSemaphore>::call);
  return real_function(instance, name);
}

class Frames : public DrawingSide {
 protected:
  PFN_vkGetInstanceProcAddr driver() const override { return watched_function; }

  void expect_frame(int frames, const Harbour& harbour, const TimelinePoint& ready) const {
    Handover handover(drawing(), Device::cpu());
    Harbour on_cpu(handover);
    for (int frame = 0; frame < frames; ++frame) on_cpu.next_frame({});
    for (size_t index = 0; index < harbour.arrays.size(); ++index)
      EXPECT_EQ(hash(seen(ready, harbour.arrays[index])), hash(on_cpu.arrays[index].written))
          << index;
  }
};
TWINBIT_TEST_ON(Frames, "cpu", "cuda", "vulkan");

TEST_P(Frames, AreQueuedWithNoWaitAndGiveTheBytesOfTheCpu) {
  constexpr int kFirstFrames = 2;  // They make pipelines, and load kernels.
  Handover handover(drawing(), device());
  const int held_frames = handover.route() == vulkan::Route::upload ? 1 : 12;
  Harbour harbour(handover);
  for (int frame = 0; frame < kFirstFrames; ++frame) harbour.next_frame({});

  const int64_t downloaded = vulkan::traffic().downloaded;
  std::future<TimelinePoint> last = std::async(std::launch::async, [&] {
    TimelinePoint ready{};
    for (int frame = 0; frame < held_frames; ++frame) ready = harbour.next_frame(gate());
    handover.times();
    return ready;
  });
  EXPECT_EQ(last.wait_for(std::chrono::seconds(30)), std::future_status::ready);
  open_gate();
  const TimelinePoint ready = last.get();
  EXPECT_EQ(vulkan::traffic().downloaded, downloaded);
  expect_frame(kFirstFrames + held_frames, harbour, ready);
}

TEST_P(Frames, MakeNoVulkanObjectsOnceSteady) {
  Handover handover(drawing(), device());
  Harbour harbour(handover);
  const auto objects_made_by = [&](int frames) {
    objects_made = 0;
    for (int frame = 0; frame < frames; ++frame) {
      vulkan::wait_for(reader(), harbour.next_frame({}));
      reader().record().wait();
    }
    return objects_made.load();
  };
  EXPECT_GT(objects_made_by(5), 0);
  EXPECT_EQ(objects_made_by(30), 0);
}

using NewTables = DeviceTest;
TWINBIT_TEST_ON(NewTables, "cuda", "vulkan");

TEST_P(NewTables, ServeManyThreadsAndStreams) {
  const Sea sea({.spectra = {{.significant_height = 1, .peak_period = 5}}});
  const auto stirred = [&](int count) {
    return sea.with_rings(
        std::vector<Ring>(count, {.x = 0.01 * count, .amplitude = 0.01, .wavelength = 4}));
  };
  const Area area{.x1 = 9, .z1 = 9};
  const Sea common = stirred(7);
  const Stream shared(device());
  const auto work = [&](const Stream& stream, int first) {
    constexpr int kSeas = 12;
    const auto sea_of = [&](int index) {
      return index % 3 == 0 ? common : stirred(first + 40 * index);
    };
    const Array<float> grids({kSeas, 4, 8, 6}, device());
    for (int index = 0; index < kSeas; ++index)
      sea_grid(stream, sea_of(index), area, 2, grids.select(0, index));
    stream.wait();
    for (int index = 0; index < kSeas; ++index) {
      EXPECT_EQ(hash(grids.select(0, index)),
                hash(sea_grid(sea_of(index), area, 2, 8, 4, Device::cpu())));
    }
  };
  const std::jthread first(work, shared, 1);
  const std::jthread second(work, shared, 2);
  work(Stream(device()), 3);
}

}  // namespace
}  // namespace twinbit::test
