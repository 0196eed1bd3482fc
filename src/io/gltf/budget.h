#pragma once

#include <cstdint>

#include "io/file_errors.h"
#include "io/gltf/json_value.h"

namespace twinbit::detail {

/// A small file can use one accessor, mesh or name any number of times, and each use is a copy. So
/// a reader adds up all that it will copy, from the JSON alone, before it reads any of it.
class NumberBudget {
 public:
  static constexpr int64_t kLimit = int64_t{1} << 30;
  /// What a list counts for even if it is empty, as it takes time and memory all the same.
  static constexpr int64_t kNumbersForList = 64;

  /// `count` times `each` numbers, for `user`.
  void spend(const JsonValue& user, int64_t count, int64_t each = 1) {
    if (each > 0 && count > (kLimit - spent_) / each) {
      bad_file("{} takes the model past the limit of {} numbers, counting each use", user.place(),
               kLimit);
    }
    spent_ += count * each;
  }
  void spend_on_list(const JsonValue& user, int64_t count, int64_t each) {
    spend(user, kNumbersForList);
    spend(user, count, each);
  }
  int64_t spent() const { return spent_; }

 private:
  int64_t spent_ = 0;
};

}  // namespace twinbit::detail
