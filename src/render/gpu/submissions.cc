#include "render/gpu/submissions.h"

#include "backends/vulkan/instance.h"
#include "render/gpu/recorder.h"

namespace twinbit::detail::render {

Submissions::Submissions(const Card& card) : card_(card) {
  const DrawFunctions& vk = card.vk;
  const char* const action = "preparing to draw";
  pool_ =
      card.create(vk.CreateCommandPool, vk.DestroyCommandPool,
                  VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = card.handles.queue_family},
                  action);
  const VkCommandBufferAllocateInfo wanted{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 2};
  check_vulkan(vk.AllocateCommandBuffers(card.handle(), &wanted, buffers_.data()), action);
  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  timeline_ =
      card.create(vk.CreateSemaphore, vk.DestroySemaphore,
                  VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type}, action);
  stamps_ = card.create(vk.CreateQueryPool, vk.DestroyQueryPool,
                        VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                              .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                              .queryCount = 2 * (kPasses + 1)},
                        action);
}

Submissions::~Submissions() {
  outlast();
}

VkCommandBuffer Submissions::begin() {
  const uint64_t count = submitted_ + 1;
  if (count > 2) {
    check_vulkan(wait_for(count - 2), "drawing");
    read_times(count - 2);
  }
  unread_passes_[count % 2] = 0;
  VkCommandBuffer commands = buffers_[count % 2];
  // One that an exception left half recorded must be reset first.
  check_vulkan(card_.vk.ResetCommandBuffer(commands, 0), "drawing");
  const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check_vulkan(card_.vk.BeginCommandBuffer(commands, &info), "drawing");
  card_.vk.CmdResetQueryPool(commands, stamps_, first_stamp(count), kPasses + 1);
  barrier(card_, commands);
  card_.vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps_,
                             first_stamp(count));
  return commands;
}

void Submissions::end_pass() {
  const uint64_t count = submitted_ + 1;
  barrier(card_, buffers_[count % 2]);
  card_.vk.CmdWriteTimestamp(buffers_[count % 2], VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, stamps_,
                             first_stamp(count) + ++unread_passes_[count % 2]);
}

vulkan::TimelinePoint Submissions::submit(std::optional<vulkan::TimelinePoint> after) {
  const uint64_t count = submitted_ + 1;
  check_vulkan(card_.vk.EndCommandBuffer(buffers_[count % 2]), "drawing");
  const vulkan::TimelinePoint awaited = after.value_or(vulkan::TimelinePoint{});
  const uint32_t waits = after ? 1 : 0;
  const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  VkSemaphore own = timeline_;
  const VkTimelineSemaphoreSubmitInfo values{
      VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO, nullptr, waits, &awaited.value, 1, &count};
  const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          .pNext = &values,
                          .waitSemaphoreCount = waits,
                          .pWaitSemaphores = &awaited.semaphore,
                          .pWaitDstStageMask = &stages,
                          .commandBufferCount = 1,
                          .pCommandBuffers = &buffers_[count % 2],
                          .signalSemaphoreCount = 1,
                          .pSignalSemaphores = &own};
  {
    const auto lock = card_.adopted->lock_queue();
    check_vulkan(card_.vk.QueueSubmit(card_.queue, 1, &info, nullptr), "drawing");
  }
  submitted_ = count;
  VulkanInstance::check_validation();
  return {own, count};
}

std::optional<vulkan::TimelinePoint> Submissions::last() const {
  if (submitted_ == 0) return std::nullopt;
  return vulkan::TimelinePoint{timeline_, submitted_};
}

void Submissions::wait() const {
  check_vulkan(wait_for(submitted_), "drawing");
}

void Submissions::outlast() const noexcept {
  wait_for(submitted_);
}

const std::array<double, Submissions::kPasses>& Submissions::pass_seconds() {
  uint64_t ended = 0;
  check_vulkan(card_.vk.GetSemaphoreCounterValue(card_.handle(), timeline_, &ended), "drawing");
  for (uint64_t count = std::max<uint64_t>(submitted_, 2) - 1; count <= std::min(ended, submitted_);
       ++count)
    read_times(count);
  return pass_seconds_;
}

VkResult Submissions::wait_for(uint64_t count) const {
  VkSemaphore own = timeline_;
  const VkSemaphoreWaitInfo info{
      VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO, nullptr, 0, 1, &own, &count};
  return card_.vk.WaitSemaphores(card_.handle(), &info, UINT64_MAX);
}

void Submissions::read_times(uint64_t count) {
  if (std::exchange(unread_passes_[count % 2], 0) != kPasses) return;
  std::array<uint64_t, kPasses + 1> ticks{};
  check_vulkan(card_.vk.GetQueryPoolResults(card_.handle(), stamps_, first_stamp(count),
                                            kPasses + 1, sizeof ticks, ticks.data(), 8,
                                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
               "timing a frame");
  const int unused_bits = 64 - card_.timestamp_bits;
  for (int pass = 0; pass < kPasses; ++pass) {
    const auto between = static_cast<int64_t>((ticks[pass + 1] - ticks[pass]) << unused_bits);
    pass_seconds_[pass] = static_cast<double>(std::max<int64_t>(between >> unused_bits, 0)) *
                          card_.properties.limits.timestampPeriod * 1e-9;
  }
}

}  // namespace twinbit::detail::render
