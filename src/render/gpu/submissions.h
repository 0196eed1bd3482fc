#pragma once

#include "render/gpu/card.h"

namespace twinbit::detail::render {

/// Two command buffers that take turns on the card's queue, and the times of their passes.
class Submissions {
 public:
  static constexpr int kPasses = std::tuple_size_v<decltype(FrameReport::passes)>;

  explicit Submissions(const Card& card);
  ~Submissions();
  Submissions(const Submissions&) = delete;
  Submissions& operator=(const Submissions&) = delete;

  /// Waits for the submission before the last. The commands come after all earlier ones.
  VkCommandBuffer begin();
  /// A submission is timed if it ends all `kPasses`.
  void end_pass();
  vulkan::TimelinePoint submit(std::optional<vulkan::TimelinePoint> after = {});

  /// Where the last submission ends.
  std::optional<vulkan::TimelinePoint> last() const;
  void wait() const;
  /// Likewise, where nothing may be thrown.
  void outlast() const noexcept;
  /// Of the latest timed submission that has ended.
  const std::array<double, kPasses>& pass_seconds();

 private:
  VkResult wait_for(uint64_t count) const;
  void read_times(uint64_t count);
  uint32_t first_stamp(uint64_t count) const { return count % 2 * (kPasses + 1); }

  const Card& card_;
  Owned<VkCommandPool> pool_;
  Owned<VkSemaphore> timeline_;
  Owned<VkQueryPool> stamps_;
  std::array<VkCommandBuffer, 2> buffers_{};
  std::array<int, 2> unread_passes_{};
  std::array<double, kPasses> pass_seconds_{};
  uint64_t submitted_ = 0;
};

}  // namespace twinbit::detail::render
