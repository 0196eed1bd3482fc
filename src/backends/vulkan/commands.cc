#include "backends/vulkan/commands.h"

#include <algorithm>

#include "backends/gpu/traffic.h"
#include "twinbit/error.h"

namespace twinbit::detail {
namespace {

constexpr size_t kMostInFlight = 64;
constexpr int64_t kLeastParameterBytes = 16 << 10;
constexpr VkPipelineStageFlags kCopyStage = VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkPipelineStageFlags kWorkStages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | kCopyStage;
constexpr VkAccessFlags kCopyWrites = VK_ACCESS_TRANSFER_WRITE_BIT;
constexpr VkAccessFlags kWrites = VK_ACCESS_SHADER_WRITE_BIT | kCopyWrites;
constexpr VkAccessFlags kReads = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT;

}  // namespace

Commands::Commands(Gpu& gpu, VkExternalSemaphoreHandleTypeFlags exported)
    : gpu_(gpu), lane_(gpu.next_lane()), timeline_(std::make_shared<Timeline>(gpu, exported)) {
  for (const uint32_t family : gpu.queue_families()) {
    pools_by_family_.push_back(
        gpu.create(gpu.vk.CreateCommandPool, gpu.vk.DestroyCommandPool,
                   VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                           .queueFamilyIndex = family},
                   "creating a stream"));
  }
}

VkCommandBuffer Commands::next() {
  const Submission& submission = open();
  add_barrier(submission, kWorkStages, kReads | kWrites);
  return submission.commands();
}

void Commands::copy(const vulkan::Place& from, const vulkan::Place& to, int64_t bytes) {
  next();
  add_copy(open(), from, to, bytes);
}

void Commands::send_copy(Gpu::Lane& lane, const vulkan::Place& from, const vulkan::Place& to,
                         int64_t bytes) {
  flush();
  const Submission& submission = open(copying);
  add_barrier(submission, kCopyStage, VK_ACCESS_TRANSFER_READ_BIT | kCopyWrites);
  add_copy(submission, from, to, bytes);
  send(lane);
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
    add_copy(submission, {memory->written.buffer()}, {memory->read.buffer()}, room);
    count_upload(room);
    submission.free_parameters = {0, room};
  }
  const int64_t offset = submission.free_parameters.begin;
  submission.free_parameters.begin += bytes;
  return {memory->written.mapped() + offset, memory->read.address() + offset};
}

uint64_t Commands::flush() {
  throw_if_failed();
  if (!open_.empty()) send(lane_);
  return sent_value_;
}

void Commands::wait_for(const vulkan::TimelinePoint& point) {
  flush();  // Work from before must not wait too.
  open().after = point;
}

void Commands::send(Gpu::Lane& lane) {
  Submission& submission = open_.front();
  submission.value = sent_value_ + 1;
  try {
    submit(submission, lane);
  } catch (const Error&) {
    give_up(std::current_exception());
    throw;
  }
  sent_.splice(sent_.end(), open_);
  sent_value_ = submission.value;
  last_lane_ = &lane;
}

void Commands::submit(const Submission& submission, Gpu::Lane& lane) {
  VkCommandBuffer commands = submission.commands();
  add_barrier(submission, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
  check_vulkan(gpu_.vk.EndCommandBuffer(commands), "recording commands");

  VkSemaphore own = timeline_->semaphore();
  std::array<VkSemaphore, 2> awaited{};
  std::array<uint64_t, 2> awaited_values{};
  uint32_t waits = 0;
  const auto await = [&](const vulkan::TimelinePoint& point) {
    awaited[waits] = point.semaphore;
    awaited_values[waits++] = point.value;
  };
  if (submission.after) await(*submission.after);
  if (last_lane_ != &lane) await({own, sent_value_});  // Barriers order one queue only.

  const std::array<VkPipelineStageFlags, 2> stages = {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                                      VK_PIPELINE_STAGE_ALL_COMMANDS_BIT};
  const VkTimelineSemaphoreSubmitInfo values{
      .sType = VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
      .waitSemaphoreValueCount = waits,
      .pWaitSemaphoreValues = awaited_values.data(),
      .signalSemaphoreValueCount = 1,
      .pSignalSemaphoreValues = &submission.value};
  const VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO,
                          &values,
                          waits,
                          awaited.data(),
                          stages.data(),
                          1,
                          &commands,
                          1,
                          &own};
  const std::lock_guard lock(lane.mutex);
  check_vulkan(gpu_.vk.QueueSubmit(lane.queue, 1, &info, nullptr), "submitting work");
}

void Commands::give_up(std::exception_ptr failure) {
  if (!failure_) failure_ = std::move(failure);
  has_failed_ = true;
  spare_.splice(spare_.begin(), open_);  // What it holds stays, as sent work may use that too.
}

void Commands::throw_if_failed() const {
  if (failure_) std::rethrow_exception(failure_);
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

Commands::Submission& Commands::open(Family family) {
  if (!open_.empty()) return open_.front();
  if (sent_.size() >= kMostInFlight) timeline_->wait(sent_.front().value);
  release_finished();
  if (spare_.empty()) spare_.emplace_back();
  Submission& submission = spare_.front();
  if (submission.commands_by_family[family] == nullptr) {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pools_by_family_[family],
                                           .commandBufferCount = 1};
    VkCommandBuffer commands = nullptr;
    check_vulkan(gpu_.vk.AllocateCommandBuffers(gpu_.device(), &info, &commands),
                 "recording commands");
    submission.commands_by_family[family] = commands;
  }
  submission.family = family;
  submission.after.reset();
  submission.free_parameters = {};
  const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                       .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
  check_vulkan(gpu_.vk.BeginCommandBuffer(submission.commands(), &begin), "recording commands");
  open_.splice(open_.end(), spare_, spare_.begin());
  return submission;
}

void Commands::add_copy(const Submission& submission, const vulkan::Place& from,
                        const vulkan::Place& to, int64_t bytes) const {
  const VkBufferCopy region{from.offset, to.offset, static_cast<VkDeviceSize>(bytes)};
  gpu_.vk.CmdCopyBuffer(submission.commands(), from.buffer, to.buffer, 1, &region);
}

void Commands::add_barrier(const Submission& submission, VkPipelineStageFlags later_stages,
                           VkAccessFlags later_accesses) const {
  const bool has_shaders = submission.family == working;
  const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                has_shaders ? kWrites : kCopyWrites, later_accesses};
  gpu_.vk.CmdPipelineBarrier(submission.commands(), has_shaders ? kWorkStages : kCopyStage,
                             later_stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

}  // namespace twinbit::detail
