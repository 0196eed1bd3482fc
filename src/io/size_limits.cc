#include "io/size_limits.h"

#include <algorithm>

#include "io/file_errors.h"

namespace twinbit::detail {

void check_picture_size(int64_t width, int64_t height) {
  if (width < 1 || height < 1) bad_file("the header gives the size as {}x{}", width, height);
  if (width > kMaxSide || height > kMaxSide || width * height > kMaxPixels) {
    bad_file("{}x{} is past the limit of {} pixels, and {} a side", width, height, kMaxPixels,
             kMaxSide);
  }
}

int64_t checked_array_bytes(Type type, std::span<const int64_t> sides) {
  int64_t bytes = size_of(type);
  for (const int64_t side : sides) {
    // The other sides of an empty array still make its strides.
    if (side == 0) continue;
    if (side > kMaxArrayBytes / bytes) {
      bad_file("the array is past the limit of {} GiB", kMaxArrayBytes >> 30);
    }
    bytes *= side;
  }
  return std::ranges::count(sides, 0) > 0 ? 0 : bytes;
}

void check_file_holds(int64_t promised, int64_t available, int64_t expansion) {
  if (promised / expansion > available) {
    bad_file("the file is truncated or damaged: its header promises more than {} bytes can hold",
             available);
  }
}

void check_held_file_size(int64_t bytes) {
  if (bytes > kMaxHeldFileBytes) {
    bad_file("the file is past its format's limit of {} GiB", kMaxHeldFileBytes >> 30);
  }
}

}  // namespace twinbit::detail
