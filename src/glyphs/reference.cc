// The definition of coverage.
//
// A curve is drawn as lines, and a line is cut at the edges of the samples. Each piece adds to its
// sample the signed area below it there, and to the next one down the rest of its full strip. The
// running sum down a column is then each sample's area, times its winding. Sums wrap at 32 bits.
#include <algorithm>

#include "core/memory_errors.h"
#include "glyphs/paths.h"
#include "glyphs/sheet_data.h"

namespace twinbit::detail {
namespace {

using namespace glyphs;

struct Point {
  int64_t x;
  int64_t y;
};

int64_t rounded_shift(int64_t value, int bits) {
  return (value + (int64_t{1} << bits) / 2) >> bits;
}

Point point_of(const Curve& curve, int64_t number) {
  const auto times_t = [&](int64_t value) { return rounded_shift(value * number, curve.halvings); };
  return {curve.x + times_t(curve.ax + times_t(curve.bx + times_t(curve.cx))),
          curve.y + times_t(curve.ay + times_t(curve.by + times_t(curve.cy)))};
}

/// How much of `rise` a line has made after `part` of its `run`.
int64_t risen(int64_t rise, int64_t part, int64_t run) {
  if (part == run) return rise;
  return rounded_shift(part * (rise * (1 << kSlopeBits) / run), kSlopeBits);
}

/// The samples of some whole pixels.
class Samples {
 public:
  Samples(const Range& columns, const Range& rows)
      : columns_(columns), rows_(rows), sums_(columns.size() * rows.size()) {}

  void add_line(Point from, Point to) {
    const int64_t sign = from.x < to.x ? 1 : -1;
    if (sign < 0) std::swap(from, to);
    const auto y_at = [&](int64_t x) {
      return from.y + risen(to.y - from.y, x - from.x, to.x - from.x);
    };
    for (int64_t column = from.x >> kUnitBits; column * kUnit < to.x; ++column) {
      const int64_t left = std::max(from.x, column * kUnit);
      const int64_t right = std::min(to.x, (column + 1) * kUnit);
      const int64_t top = std::min(y_at(left), y_at(right));
      const int64_t bottom = std::max(y_at(left), y_at(right));
      int64_t row = top >> kUnitBits;
      for (int64_t done = 0; done < right - left; ++row) {
        const int64_t entry = std::max(top, row * kUnit);
        const int64_t exit = std::min(bottom, (row + 1) * kUnit);
        const int64_t width = risen(right - left, exit - top, bottom - top) - done;
        const int64_t above = width * (entry + exit - 2 * row * kUnit);
        add(column, row, sign * (width * 2 * kUnit - above));
        add(column, row + 1, sign * above);
        done += width;
      }
    }
  }

  void sum_columns() {
    for (size_t index = columns_.size(); index < sums_.size(); ++index)
      sums_[index] += sums_[index - columns_.size()];
  }

  int64_t covered(int64_t column, int64_t row) const {
    const int64_t area = static_cast<int32_t>(sums_[index_of(column, row)]);
    return std::min(std::abs(area), int64_t{1} << kAreaBits);
  }

 private:
  size_t index_of(int64_t column, int64_t row) const {
    return (row - rows_.begin) * columns_.size() + column - columns_.begin;
  }

  void add(int64_t column, int64_t row, int64_t area) {
    if (column < columns_.begin || column >= columns_.end || row >= rows_.end) return;
    sums_[index_of(column, std::max(row, rows_.begin))] += static_cast<uint32_t>(area);
  }

  Range columns_;
  Range rows_;
  std::vector<uint32_t> sums_;
};

/// `first_row` is where the sheet's row `rows.begin` goes.
void fill_slot(const SheetData& sheet, const Slot& slot, const Range& rows, uint8_t* first_row) {
  const int64_t side = 1 << slot.sample_bits;
  Samples samples({slot.x * side, (slot.x + slot.width) * side},
                  {rows.begin * side, rows.end * side});
  for (int64_t outline = slot.outlines.begin; outline < slot.outlines.end; ++outline) {
    for (const Curve& curve : sheet.curves_of(outline)) {
      for (int line = 0; line < 1 << curve.halvings; ++line)
        samples.add_line(point_of(curve, line), point_of(curve, line + 1));
    }
  }
  samples.sum_columns();
  for (int64_t y = rows.begin; y < rows.end; ++y) {
    for (int64_t x = slot.x; x < slot.x + slot.width; ++x) {
      int64_t area = 0;
      for (int64_t each = 0; each < side * side; ++each)
        area += samples.covered(x * side + each % side, y * side + each / side);
      first_row[(y - rows.begin) * sheet.layout.width + x] =
          static_cast<uint8_t>(rounded_shift(255 * area, kAreaBits + 2 * slot.sample_bits));
    }
  }
}

}  // namespace

void rasterize_reference(const SheetData& sheet, const Range& rows, uint8_t* coverage) {
  with_memory_errors("coverage", [&] {
    for (const Slot& slot : sheet.layout.slots) {
      const Range shared{std::max<int64_t>(slot.y, rows.begin),
                         std::min<int64_t>(slot.y + slot.height, rows.end)};
      if (shared.size() > 0)
        fill_slot(sheet, slot, shared, coverage + (shared.begin - rows.begin) * sheet.layout.width);
    }
  });
}

}  // namespace twinbit::detail
