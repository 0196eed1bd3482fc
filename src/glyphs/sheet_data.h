#pragma once

#include "core/portable.h"
#include "core/shared_table.h"
#include "glyphs/records.h"
#include "twinbit/glyphs.h"

namespace twinbit::detail {

namespace glyphs {

/// A rectangle of the sheet, and the outlines that are drawn in it. Slots cover a sheet once.
struct Slot {
  int32_t x;
  int32_t y;
  int32_t width;
  int32_t height;
  int32_t sample_bits = 0;
  Range outlines;
};

struct Layout {
  int32_t width = 0;
  int32_t height = 0;
  std::vector<GlyphBox> boxes;
  std::vector<Slot> slots;
};

/// Moves the boxes onto shelves, the tallest first. No slot has more than one outline.
Layout packed(std::vector<GlyphBox> boxes, const PackOptions& options);

/// Where each part of a sheet's table begins, in words. The tiles are first, from the top down.
struct TableParts {
  int64_t tile_count = 0;
  int64_t entries = 0;
  int64_t curves = 0;
  int64_t most_trips = 0;  ///< As in `TileJob`.
};

/// Cuts the slots into tiles, and lists the curves of each.
Array<int32_t> tile_table(const Layout& layout, std::span<const Curve> curves,
                          std::span<const Range> curves_of_outline, TableParts& parts);

}  // namespace glyphs

/// What a `GlyphSheet` is a handle to.
struct SheetData {
  SheetData(glyphs::Layout laid_out, std::span<const Outline> outlines);

  std::span<const glyphs::Tile> tiles() const;
  std::span<const glyphs::Curve> curves_of(int64_t outline) const;

  glyphs::Layout layout;
  std::vector<Range> curves_of_outline;
  glyphs::TableParts parts;
  SharedTable table;

 private:
  Array<int32_t> make_table(std::span<const Outline> outlines);
};

}  // namespace twinbit::detail
