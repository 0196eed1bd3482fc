// One dispatch for any number of jobs of any sizes: each group finds its own job, in works.glsl.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>
#include <span>

#include "backends/vulkan/vulkan_queue.h"
#include "core/fail.h"
#include "core/portable.h"
#include "core/recycled.h"

namespace twinbit::detail {

/// Gathers jobs, and then dispatches each program once for all of its own. `Work` is laid out as
/// the shader's block is, under the scalar layout.
template <class Work>
class Dispatches {
 public:
  explicit Dispatches(Queue& queue) : queue_(as_vulkan(queue)) {}

  /// `trips` bounds the loop trips of any one thread, where that grows with the job.
  void add(const Program& program, const Work& work, int64_t groups, int64_t trips = 0) {
    if (trips > queue_.traits().most_trips) {
      refuse(
          "{}: this driver stops a thread after 65,535 loop trips, and the job needs about {}; use "
          "the cpu device",
          queue_.device().name(), trips);
    }
    entries_.push_back({program, work, groups});
  }

  void run() {
    while (!entries_.empty()) {
      const Program program = entries_.back().program;
      const auto group = std::ranges::partition(
          entries_, [&](const Entry& entry) { return entry.program != program; });
      dispatch(program, group);
      entries_.erase(group.begin(), group.end());
    }
  }

 private:
  struct Entry {
    Program program;
    Work work;
    int64_t groups;
  };

  struct alignas(16) Numbered {
    uint32_t first_group;
    uint32_t bytes;
    alignas(16) Work work;
  };

  void dispatch(const Program& program, std::span<const Entry> entries) {
    const Commands::Parameters memory = queue_.parameters(entries.size() * sizeof(Numbered));
    int64_t groups = 0;
    for (size_t index = 0; index < entries.size(); ++index) {
      const Numbered numbered{static_cast<uint32_t>(groups), sizeof(Numbered), entries[index].work};
      std::memcpy(memory.mapped + index * sizeof numbered, &numbered, sizeof numbered);
      groups += entries[index].groups;
    }
    if (groups > std::numeric_limits<int32_t>::max())
      refuse("vulkan: the batch is too large for one dispatch; split it");
    queue_.dispatch(program, memory.address, static_cast<uint32_t>(entries.size()), groups);
  }

  VulkanQueue& queue_;
  Recycled<Entry> entries_;
};

}  // namespace twinbit::detail
