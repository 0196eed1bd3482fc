// Recording and submitting one stream's commands.
#pragma once

#include <list>
#include <memory>
#include <vector>

#include "backends/vulkan/memory_block.h"
#include "core/portable.h"

namespace twinbit::detail {

/// Counts the submissions of a stream that have ended. Any thread may use it.
class Timeline {
 public:
  explicit Timeline(const Gpu& gpu);

  VkSemaphore semaphore() const { return semaphore_; }
  uint64_t reached() const;
  void wait(uint64_t value) const;

 private:
  const Gpu& gpu_;
  Owned<VkSemaphore> semaphore_;
};

/// Each command waits for the one before it. One thread at a time may use it.
class Commands {
 public:
  struct Parameters {
    std::byte* mapped;
    uint64_t address;
  };

  explicit Commands(Gpu& gpu);
  ~Commands();

  const std::shared_ptr<Timeline>& timeline() const { return timeline_; }

  /// The buffer to record one more command into.
  VkCommandBuffer next();
  /// Memory for a command's parameters, which lasts until the commands being recorded have run.
  Parameters parameters(int64_t bytes);
  /// Likewise keeps `object`, and all that are given until `end_call`, through any flush.
  void hold(std::shared_ptr<const void> object) { held_.push_back(std::move(object)); }
  /// Sends what has been recorded. Returns the timeline's value once all that was sent has run.
  uint64_t flush(const Timeline* after = nullptr, uint64_t after_value = 0);
  /// Ties what is held to the last submission, which may still be open.
  void end_call();
  bool has_unsent() const { return !open_.empty(); }
  /// The timeline's value once all that was sent has run.
  uint64_t sent_value() const { return sent_value_; }
  /// Lets go of what the finished submissions held.
  void release_finished();

 private:
  // A submission begins by copying its parameters to the GPU's own memory. Shaders could read
  // mapped memory, but on an H100 that made some of them twice as slow.
  struct ParameterMemory {
    MemoryBlock written;
    MemoryBlock read;
  };

  struct Submission {
    VkCommandBuffer commands = nullptr;
    uint64_t value = 0;
    std::unique_ptr<ParameterMemory> parameters;
    Range free_parameters;
    std::vector<std::shared_ptr<const void>> held;
  };

  Submission& open();
  void add_barrier(VkCommandBuffer commands, VkPipelineStageFlags later_stages,
                   VkAccessFlags later_accesses) const;

  Gpu& gpu_;
  Gpu::Lane& lane_;
  std::shared_ptr<Timeline> timeline_;
  Owned<VkCommandPool> pool_;
  uint64_t sent_value_ = 0;
  std::vector<std::shared_ptr<const void>> held_;
  // Submissions move between these lists, so that a steady loop allocates nothing.
  std::list<Submission> open_;  // At most one.
  std::list<Submission> sent_;
  std::list<Submission> spare_;
};

}  // namespace twinbit::detail
