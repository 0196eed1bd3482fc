#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace twinbit::detail {

/// Dial's queue: a ring of buckets, taken in rising order. A bit for each lets it pass empty ones
/// quickly.
template <class Item>
class BucketQueue {
 public:
  /// No item is ever put more than `reach` buckets ahead of the current one.
  explicit BucketQueue(int64_t reach)
      : buckets_(std::bit_ceil(static_cast<std::size_t>(reach) + kWordBits)),
        filled_(buckets_.size() / kWordBits),
        mask_(buckets_.size() - 1) {}

  void push(int64_t bucket, const Item& item) {
    const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
    buckets_[place].push_back(item);
    filled_[place / kWordBits] |= uint64_t{1} << place % kWordBits;
  }

  /// Moves `bucket` on to the first that is not empty, and returns its items; or null if all are.
  /// They stay until `clear`.
  std::vector<Item>* next(int64_t& bucket) {
    for (std::size_t words = 0; words <= filled_.size(); ++words) {
      const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
      const uint64_t rest = filled_[place / kWordBits] >> place % kWordBits;
      if (rest != 0) {
        bucket += std::countr_zero(rest);
        return &buckets_[static_cast<std::size_t>(bucket) & mask_];
      }
      bucket += static_cast<int64_t>(kWordBits - place % kWordBits);
    }
    return nullptr;
  }

  void clear(int64_t bucket) {
    const std::size_t place = static_cast<std::size_t>(bucket) & mask_;
    buckets_[place].clear();
    filled_[place / kWordBits] &= ~(uint64_t{1} << place % kWordBits);
  }

  void clear() {
    for (int64_t bucket = 0; next(bucket) != nullptr;) clear(bucket);
  }

 private:
  static constexpr std::size_t kWordBits = 64;

  std::vector<std::vector<Item>> buckets_;
  std::vector<uint64_t> filled_;
  std::size_t mask_;
};

}  // namespace twinbit::detail
