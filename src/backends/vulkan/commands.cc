#include "backends/vulkan/commands.h"

#include <algorithm>

#include "twinbit/error.h"

namespace twinbit::detail {
namespace {

constexpr size_t kMostInFlight = 64;
constexpr int64_t kLeastParameterBytes = 16 << 10;
constexpr VkPipelineStageFlags kWorkStages =
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags kReads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

}  // namespace

Timeline::Timeline(const Gpu& gpu) : gpu_(gpu) {
  const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                       .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
  semaphore_ = gpu.create(gpu.vk.CreateSemaphore, gpu.vk.DestroySemaphore,
                          VkSemaphoreCreateInfo{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &type},
                          "creating a stream");
}

uint64_t Timeline::reached() const {
  uint64_t value = 0;
  check_vulkan(gpu_.vk.GetSemaphoreCounterValue(gpu_.device(), semaphore_, &value), "queued work");
  return value;
}

void Timeline::wait(uint64_t value) const {
  VkSemaphore handle = semaphore_;
  const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                 .semaphoreCount = 1,
                                 .pSemaphores = &handle,
                                 .pValues = &value};
  check_vulkan(gpu_.vk.WaitSemaphores(gpu_.device(), &info, UINT64_MAX), "queued work");
}

Commands::Commands(Gpu& gpu)
    : gpu_(gpu),
      lane_(gpu.next_lane()),
      timeline_(std::make_shared<Timeline>(gpu)),
      pool_(gpu.create(
          gpu.vk.CreateCommandPool, gpu.vk.DestroyCommandPool,
          VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                  .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                  .queueFamilyIndex = gpu.queue_family()},
          "creating a stream")) {}

Commands::~Commands() {
  try {
    timeline_->wait(sent_value_);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch)
    // A lost device has no work left to wait for.
  }
}

VkCommandBuffer Commands::next() {
  VkCommandBuffer commands = open().commands;
  add_barrier(commands, kWorkStages, kReads | kWrites);
  return commands;
}

Commands::Parameters Commands::parameters(int64_t bytes) {
  bytes = round_up(bytes, 64);
  if (open().free_parameters.end > 0 && open().free_parameters.size() < bytes) flush();
  Submission& submission = open();
  std::unique_ptr<ParameterMemory>& memory = submission.parameters;
  if (submission.free_parameters.end == 0) {
    const int64_t room = std::max(bytes, kLeastParameterBytes);
    if (!memory || memory->read.bytes() < room) {
      memory = std::make_unique<ParameterMemory>(
          ParameterMemory{{gpu_, room, MemoryUse::staging}, {gpu_, room, MemoryUse::arrays}});
    }
    const VkBufferCopy region{0, 0, static_cast<VkDeviceSize>(room)};
    gpu_.vk.CmdCopyBuffer(submission.commands, memory->written.buffer(), memory->read.buffer(), 1,
                          &region);
    submission.free_parameters = {0, room};
  }
  const int64_t offset = submission.free_parameters.begin;
  submission.free_parameters.begin += bytes;
  return {memory->written.mapped() + offset, memory->read.address() + offset};
}

uint64_t Commands::flush(const Timeline* after, uint64_t after_value) {
  if (open_.empty() && after == nullptr) return sent_value_;
  Submission& submission = open();
  spare_.splice(spare_.begin(), open_);  // Where it stays if sending fails.
  add_barrier(submission.commands, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  check_vulkan(gpu_.vk.EndCommandBuffer(submission.commands), "recording commands");

  submission.value = sent_value_ + 1;
  const uint32_t waits = after != nullptr ? 1 : 0;
  VkSemaphore awaited = after != nullptr ? after->semaphore() : nullptr;
  VkSemaphore signalled = timeline_->semaphore();
  const VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  const VkTimelineSemaphoreSubmitInfo values{VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                             nullptr,
                                             waits,
                                             &after_value,
                                             1,
                                             &submission.value};
  const VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO, &values, waits,     &awaited, &stages, 1,
                          &submission.commands,          1,       &signalled};
  const std::lock_guard lock(lane_.mutex);
  check_vulkan(gpu_.vk.QueueSubmit(lane_.queue, 1, &info, nullptr), "submitting work");
  sent_.splice(sent_.end(), spare_, spare_.begin());
  return ++sent_value_;
}

void Commands::end_call() {
  std::list<Submission>& last = open_.empty() ? sent_ : open_;
  if (!last.empty()) std::ranges::move(held_, std::back_inserter(last.back().held));
  held_.clear();
}

void Commands::release_finished() {
  if (sent_.empty()) return;
  const uint64_t reached = timeline_->reached();
  while (!sent_.empty() && sent_.front().value <= reached) {
    sent_.front().held.clear();
    spare_.splice(spare_.begin(), sent_, sent_.begin());
  }
}

Commands::Submission& Commands::open() {
  if (!open_.empty()) return open_.front();
  if (sent_.size() >= kMostInFlight) timeline_->wait(sent_.front().value);
  release_finished();
  if (spare_.empty()) {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    VkCommandBuffer commands = nullptr;
    check_vulkan(gpu_.vk.AllocateCommandBuffers(gpu_.device(), &info, &commands),
                 "recording commands");
    spare_.push_back({commands});
  }
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check_vulkan(gpu_.vk.BeginCommandBuffer(spare_.front().commands, &begin), "recording commands");
  open_.splice(open_.end(), spare_, spare_.begin());
  open_.front().free_parameters = {};
  return open_.front();
}

void Commands::add_barrier(VkCommandBuffer commands, VkPipelineStageFlags later_stages,
                           VkAccessFlags later_accesses) const {
  const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, kWrites, later_accesses};
  gpu_.vk.CmdPipelineBarrier(commands, kWorkStages, later_stages, 0, 1, &barrier, 0, nullptr, 0,
                             nullptr);
}

}  // namespace twinbit::detail
