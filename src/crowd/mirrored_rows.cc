#include "crowd/mirrored_rows.h"

#include <algorithm>

#include "crowd/scatter_kernel.h"
#include "twinbit/kernel.h"

namespace twinbit::detail {
namespace {

// With more changes than this, one plain copy of all is as quick as gathering them.
int64_t most_changes(int64_t capacity) {
  return capacity / 3 + 1;
}

}  // namespace

void MirroredRows::reserve(int64_t capacity, int64_t width) {
  if (capacity <= capacity_ && width <= width_) return;
  capacity = std::max(capacity, capacity_);
  width = std::max(width, width_);
  const Array<int32_t> rows({capacity, width});
  for (int64_t index = 0; index < count_; ++index) {
    int32_t* const words = rows.data() + index * width;
    std::fill(std::copy_n(row(index), width_, words), words + width, 0);
  }
  changes_ = Array<int32_t>({most_changes(capacity), 1 + width});
  rows.buffer()->set_replicas(this);
  rows_ = rows;
  capacity_ = capacity;
  width_ = width;
  mirrors_.clear();
}

void MirroredRows::set_row(int64_t index, std::span<const int32_t> words) {
  reserve(index < capacity_ ? capacity_ : 2 * capacity_ + 16, std::ssize(words));
  int32_t* const first = rows_.data() + index * width_;
  std::fill(std::ranges::copy(words, first).out, first + width_, 0);
  count_ = std::max(count_, index + 1);
  for (Mirror& mirror : mirrors_) {
    if (mirror.needs_all || mirror.is_changed[index]) continue;
    mirror.needs_all = std::ssize(mirror.changed) == most_changes(capacity_);
    if (mirror.needs_all) continue;
    mirror.is_changed[index] = true;
    mirror.changed.push_back(static_cast<int32_t>(index));
  }
}

void MirroredRows::remove_row(int64_t index) {
  if (index + 1 < count_) set_row(index, {row(count_ - 1), static_cast<size_t>(width_)});
  --count_;
}

MirroredRows::Mirror& MirroredRows::mirror_on(Device device) {
  for (Mirror& mirror : mirrors_) {
    if (mirror.rows.device() == device) return mirror;
  }
  Mirror mirror{Array<int32_t>(rows_.shape(), device), Array<int32_t>(changes_.shape(), device)};
  mirror.changed.reserve(most_changes(capacity_));
  mirror.is_changed.resize(capacity_);
  return mirrors_.emplace_back(std::move(mirror));
}

int64_t MirroredRows::send_changes(const Stream& stream, Mirror& mirror) {
  if (mirror.needs_all) {
    const AnyView all = rows_.slice(0, 0, count_);
    copy(stream, all, mirror.rows.slice(0, 0, count_));
    return all.bytes();
  }
  const int64_t count = std::ssize(mirror.changed);
  if (count == 0) return 0;
  int32_t* gathered = changes_.data();
  for (const int32_t index : mirror.changed) {
    *gathered++ = index;
    gathered = std::copy_n(row(index), width_, gathered);
  }
  const AnyView sent = mirror.changes.slice(0, 0, count);
  copy(stream, changes_.slice(0, 0, count), sent);
  launch<crowd::scatter_rows>(stream, {count, width_}, sent, mirror.rows);
  return sent.bytes();
}

std::shared_ptr<Buffer> MirroredRows::on(const Stream& stream) {
  const std::lock_guard lock(mutex_);
  Mirror& mirror = mirror_on(stream.device());
  try {
    // Another stream may still be reading the rows.
    if (mirror.last_user && &mirror.last_user->queue() != &stream.queue()) mirror.last_user->wait();
    mirror.last_user = stream;
    bytes_sent_ += send_changes(stream, mirror);
  } catch (const Error&) {
    mirror.last_user.reset();
    mirror.needs_all = true;
    throw;
  }
  for (const int32_t index : mirror.changed) mirror.is_changed[index] = false;
  mirror.changed.clear();
  mirror.needs_all = false;
  return mirror.rows.buffer();
}

}  // namespace twinbit::detail
