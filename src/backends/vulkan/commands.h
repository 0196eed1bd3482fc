// Recording and submitting one stream's commands.
#pragma once

#include <array>
#include <atomic>
#include <exception>
#include <list>
#include <memory>
#include <optional>
#include <vector>

#include "backends/vulkan/memory_block.h"
#include "backends/vulkan/timeline.h"
#include "core/portable.h"

namespace twinbit::detail {

/// Each command waits for the one before it. One thread at a time may use it.
class Commands {
 public:
  struct Parameters {
    std::byte* mapped;
    uint64_t address;
  };

  /// `exported` is for the timeline.
  Commands(Gpu& gpu, VkExternalSemaphoreHandleTypeFlags exported);
  ~Commands() { timeline_->outlast(sent_value_); }

  const std::shared_ptr<Timeline>& timeline() const { return timeline_; }

  /// The buffer to record one more command into.
  VkCommandBuffer next();
  void copy(const vulkan::Place& from, const vulkan::Place& to, int64_t bytes);
  /// Sends a copy by itself to a queue of `Gpu::bus_lane`, still in order with the rest.
  void send_copy(Gpu::Lane& lane, const vulkan::Place& from, const vulkan::Place& to,
                 int64_t bytes);
  /// Memory for a command's parameters, which lasts until the commands being recorded have run.
  Parameters parameters(int64_t bytes);
  /// Likewise keeps `object`, and all that are given until `end_call`, through any flush.
  void hold(std::shared_ptr<const void> object) { held_.push_back(std::move(object)); }
  /// Sends what has been recorded. Returns the timeline's value once all that was sent has run.
  uint64_t flush();
  /// Holds back later commands until `point`.
  void wait_for(const vulkan::TimelinePoint& point);
  /// Ties what is held to the last submission, which may still be open.
  void end_call();
  bool has_unsent() const { return !open_.empty(); }
  /// The timeline's value once all that was sent has run.
  uint64_t sent_value() const { return sent_value_; }
  /// Lets go of what the finished submissions held.
  void release_finished();

  /// Recorded commands will never run. They may be those of calls that have returned, so all later
  /// use throws `failure`, and no wait can pass their results off as done.
  void give_up(std::exception_ptr failure);
  void throw_if_failed() const;
  /// Any thread may ask.
  bool has_failed() const { return has_failed_; }

 private:
  // A submission begins by copying its parameters to the GPU's own memory. Shaders could read
  // mapped memory, but on an H100 that made some of them twice as slow.
  struct ParameterMemory {
    MemoryBlock written;
    MemoryBlock read;
  };

  // Indexes `Gpu::queue_families`.
  enum Family { working, copying };

  struct Submission {
    std::array<VkCommandBuffer, 2> commands_by_family{};
    Family family = working;
    std::optional<vulkan::TimelinePoint> after;
    uint64_t value = 0;
    std::unique_ptr<ParameterMemory> parameters;
    Range free_parameters;
    std::vector<std::shared_ptr<const void>> held;

    VkCommandBuffer commands() const { return commands_by_family[family]; }
  };

  Submission& open(Family family = working);
  void send(Gpu::Lane& lane);
  void submit(const Submission& submission, Gpu::Lane& lane);
  void add_copy(const Submission& submission, const vulkan::Place& from, const vulkan::Place& to,
                int64_t bytes) const;
  void add_barrier(const Submission& submission, VkPipelineStageFlags later_stages,
                   VkAccessFlags later_accesses) const;

  Gpu& gpu_;
  Gpu::Lane& lane_;
  const Gpu::Lane* last_lane_ = nullptr;
  std::shared_ptr<Timeline> timeline_;
  std::vector<Owned<VkCommandPool>> pools_by_family_;
  std::exception_ptr failure_;
  std::atomic<bool> has_failed_ = false;
  uint64_t sent_value_ = 0;
  std::vector<std::shared_ptr<const void>> held_;
  // Submissions move between these lists, so that a steady loop allocates nothing.
  std::list<Submission> open_;  // At most one.
  std::list<Submission> sent_;
  std::list<Submission> spare_;
};

}  // namespace twinbit::detail
