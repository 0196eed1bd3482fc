#include "ocean/wake/ring_strips.h"

#include <algorithm>
#include <bit>

#include "core/portable.h"
#include "ocean/wake/ring_shape.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMostStrips = 256;

/// From half the mean width of a box to all of it, so that most boxes meet two or three strips.
int strip_bits_of(std::span<const TrainRow> trains) {
  uint64_t widths = 0;
  for (const TrainRow& train : trains) widths += train.most[0] - train.least[0];
  return static_cast<int>(std::bit_width(widths / trains.size() / 2));
}

void mark(uint32_t* words, int64_t item) {
  words[item / ring::kMarksInWord] |= 1U << item % ring::kMarksInWord;
}

}  // namespace

RingStrips strips_of(std::span<const TrainRow> trains) {
  const int64_t words = divide_up(std::ssize(trains), ring::kMarksInWord);
  // The kernels do not read the marks of trains that one word holds.
  const int64_t count = words == 1 ? 1 : kMostStrips;
  RingStrips strips{Array<uint32_t>({2 * count, words + divide_up(words, ring::kMarksInWord)}),
                    strip_bits_of(trains)};
  const int64_t columns = strips.marks.shape()[1];
  uint32_t* const marks = strips.marks.data();
  std::fill_n(marks, 2 * count * columns, 0);
  for (int64_t train = 0; train < std::ssize(trains); ++train) {
    for (int axis = 0; axis < 2; ++axis) {
      const int64_t first = trains[train].least[axis] >> strips.bits;
      const int64_t last = trains[train].most[axis] >> strips.bits;
      for (int64_t strip = first; strip <= std::min(last, first + count - 1); ++strip) {
        uint32_t* row = marks + (axis * count + (strip & (count - 1))) * columns;
        mark(row, train);
        mark(row + words, train / ring::kMarksInWord);
      }
    }
  }
  return strips;
}

}  // namespace twinbit::detail
