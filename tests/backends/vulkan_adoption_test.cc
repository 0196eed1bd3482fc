#include <gmock/gmock.h>

#include <optional>

#include "backends/own_vulkan.h"
#include "support/errors.h"
#include "twinbit/linalg.h"
#include "twinbit/readback.h"
#include "verify/check.h"

#define FIND(name) reinterpret_cast<PFN_##name>(real_function(handles.instance, #name))

namespace twinbit::test {
namespace {

using detail::Owned;
using testing::Each;

class Adoption : public OwnVulkan {
 protected:
  Owned<VkSemaphore> make_timeline() const {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
    const VkSemaphoreCreateInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type};
    VkSemaphore semaphore{};
    EXPECT_EQ(vk().CreateSemaphore(handles.device, &info, nullptr, &semaphore), VK_SUCCESS);
    return {handles.device, semaphore, vk().DestroySemaphore};
  }

  Owned<VkCommandPool> make_pool() const {
    const VkCommandPoolCreateInfo info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
    VkCommandPool pool{};
    EXPECT_EQ(vk().CreateCommandPool(handles.device, &info, nullptr, &pool), VK_SUCCESS);
    return {handles.device, pool, vk().DestroyCommandPool};
  }

  // The caller's own work: a copy between two of our arrays.
  void submit_copy(VkCommandPool pool, const AnyView& from, const AnyView& to,
                   const vulkan::TimelinePoint& after, const vulkan::TimelinePoint& done,
                   const vulkan::AdoptedDevice& adopted) const {
    const VkCommandBufferAllocateInfo wanted{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = pool,
        .commandBufferCount = 1};
    VkCommandBuffer commands = nullptr;
    ASSERT_EQ(vk().AllocateCommandBuffers(handles.device, &wanted, &commands), VK_SUCCESS);
    const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    ASSERT_EQ(vk().BeginCommandBuffer(commands, &begin), VK_SUCCESS);
    const vulkan::Place source = vulkan::place_of(from);
    const vulkan::Place destination = vulkan::place_of(to);
    const VkBufferCopy region{source.offset, destination.offset,
                              static_cast<VkDeviceSize>(from.bytes())};
    vk().CmdCopyBuffer(commands, source.buffer, destination.buffer, 1, &region);
    ASSERT_EQ(vk().EndCommandBuffer(commands), VK_SUCCESS);

    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkTimelineSemaphoreSubmitInfo values{
        VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, 1, &after.value, 1, &done.value};
    const VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            &values,
                            1,
                            &after.semaphore,
                            &stage,
                            1,
                            &commands,
                            1,
                            &done.semaphore};
    VkQueue queue = nullptr;
    vk().GetDeviceQueue(handles.device, 0, 0, &queue);
    const std::unique_lock lock = adopted.lock_queue();
    ASSERT_EQ(vk().QueueSubmit(queue, 1, &info, nullptr), VK_SUCCESS);
  }
};
TWINBIT_TEST_ON(Adoption, "vulkan");

TEST_P(Adoption, WorksInOrderWithTheCallersCommands) {
  const Owned<VkSemaphore> copied = make_timeline();
  const Owned<VkCommandPool> pool = make_pool();
  const vulkan::AdoptedDevice adopted(handles);
  const Stream stream(adopted.device());
  const AnyArray ones = filled<int32_t>({100}, 1).to(adopted.device());
  const Array<int32_t> rows({3, 100}, adopted.device());

  add(stream, ones, ones, rows.select(0, 1));
  const Event added = stream.record();
  submit_copy(pool, rows.select(0, 1), rows.select(0, 2), vulkan::point_of(added), {copied, 1},
              adopted);
  vulkan::wait_for(stream, {copied, 1});
  add(stream, rows.select(0, 2), ones, rows.select(0, 0));
  stream.wait();
  EXPECT_THAT(values_of<int32_t>(rows.select(0, 0)), Each(3));

  const vulkan::Place place = vulkan::place_of(rows.select(0, 2));
  const VkBufferDeviceAddressInfo buffer{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                         place.buffer};
  EXPECT_EQ(place.address, vk().GetBufferDeviceAddress(handles.device, &buffer) + place.offset);
}

TEST_P(Adoption, PinnedCopiesReturnWhileTheStreamIsHeldUp) {
  const Owned<VkSemaphore> gate = make_timeline();
  const vulkan::AdoptedDevice adopted(handles);
  const Stream stream(adopted.device());
  const auto pinned = Array<int32_t>::pinned({100'000}, adopted.device());
  const Array<int32_t> on_device(pinned.shape(), adopted.device());

  vulkan::wait_for(stream, {gate, 1});
  copy(stream, pinned, on_device);
  const Readback later(stream, on_device);
  EXPECT_FALSE(later.done());
  std::ranges::fill(pinned.elements(), 7);
  const VkSemaphoreSignalInfo open{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, gate, 1};
  ASSERT_EQ(FIND(vkSignalSemaphore)(handles.device, &open), VK_SUCCESS);
  EXPECT_EQ(hash(later.collect()), hash(pinned));
}

TEST_P(Adoption, ArraysAndStreamsMayGoAfterIt) {
  std::optional<vulkan::AdoptedDevice> adopted(handles);
  const Device device = adopted->device();
  const Stream stream(device);
  const Readback later(stream, filled<float>({9}, 2).to(device));
  adopted.reset();
  EXPECT_THAT(values_of<float>(later.collect()), Each(2));
  EXPECT_TRUE(fails_with(ErrorKind::device_unavailable, "was destroyed",
                         [&] { Array<float>({1}, device); }));
}

TEST_P(Adoption, NamesEachMisuse) {
  const auto adopt = [](const vulkan::Handles& given) { const vulkan::AdoptedDevice made(given); };
  EXPECT_TRUE(is_refused("must all be given", [&] { adopt({}); }));
  vulkan::Handles second_queue = handles;
  second_queue.queue_index = 1;
  EXPECT_TRUE(is_refused("without queue 1 of family 0", [&] { adopt(second_queue); }));

  const VkPhysicalDeviceFeatures plain{.shaderInt64 = VK_TRUE};
  const VkPhysicalDevice16BitStorageFeatures storage{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_16BIT_STORAGE_FEATURES, nullptr, VK_TRUE};
  create_info.pEnabledFeatures = &plain;
  create_info.pNext = &storage;
  EXPECT_TRUE(is_refused("without storageBuffer8BitAccess", [&] { adopt(handles); }));

  EXPECT_TRUE(is_refused("cpu is not a Vulkan", [] { vulkan::place_of(Array<float>({1})); }));
  EXPECT_TRUE(is_refused("is empty", [&] { vulkan::place_of(Array<float>({0}, device())); }));
}

void properties_with_no_rounding(VkPhysicalDevice physical, VkPhysicalDeviceProperties2* all) {
  detail::VulkanInstance::get().functions().GetPhysicalDeviceProperties2(physical, all);
  for (auto* link = static_cast<VkBaseOutStructure*>(all->pNext); link != nullptr;
       link = link->pNext) {
    if (link->sType != VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES) continue;
    reinterpret_cast<VkPhysicalDeviceVulkan12Properties*>(link)->shaderRoundingModeRTEFloat32 = 0;
  }
}

TEST_P(Adoption, AddsByIntegersWhereFloatsCannotBeTrusted) {
  handles.get_instance_proc_addr = [](VkInstance instance, const char* name) {
    return std::string_view(name) == "vkGetPhysicalDeviceProperties2"
               ? reinterpret_cast<PFN_vkVoidFunction>(properties_with_no_rounding)
               : real_function(instance, name);
  };
  const vulkan::AdoptedDevice adopted(handles);
  for (const detail::Case& subject : detail::pinned_linalg_cases())
    EXPECT_EQ(detail::CaseCheck(subject, 0).failure_on(adopted.device()), "");
}

}  // namespace
}  // namespace twinbit::test
