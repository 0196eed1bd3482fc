#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/replicas.h"

namespace twinbit::detail {

/// Rows of words on the host, of which each GPU keeps a copy, and is sent those that changed.
class MirroredRows final : public Replicas {
 public:
  MirroredRows() = default;
  MirroredRows(const MirroredRows&) = delete;
  MirroredRows& operator=(const MirroredRows&) = delete;

  int64_t count() const { return count_; }
  int64_t width() const { return width_; }
  const int32_t* row(int64_t index) const { return rows_.data() + index * width_; }

  /// It never shrinks. If it throws, nothing has changed.
  void reserve(int64_t capacity, int64_t width);
  /// `index` may be one past the last.
  void set_row(int64_t index, std::span<const int32_t> words);
  /// The last row takes its place.
  void remove_row(int64_t index);

  /// On the host. An operation that is given them finds the copies itself.
  AnyView view() const { return rows_.slice(0, 0, count_); }
  std::shared_ptr<Buffer> on(const Stream& stream) override;
  /// Since it was last asked.
  int64_t take_bytes_sent() { return std::exchange(bytes_sent_, 0); }

 private:
  struct Mirror {
    Array<int32_t> rows;
    Array<int32_t> changes;
    std::vector<int32_t> changed;
    std::vector<bool> is_changed;
    bool needs_all = true;
    std::optional<Stream> last_user;
  };

  Mirror& mirror_on(Device device);
  int64_t send_changes(const Stream& stream, Mirror& mirror);

  Array<int32_t> rows_;
  Array<int32_t> changes_;
  int64_t count_ = 0;
  int64_t capacity_ = 0;
  int64_t width_ = 0;
  std::vector<Mirror> mirrors_;
  std::mutex mutex_;  // The devices of a split ask at once.
  int64_t bytes_sent_ = 0;
};

}  // namespace twinbit::detail
