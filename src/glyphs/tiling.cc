// A closed outline adds nothing to the samples below its box. So a tile needs the curves of the
// outlines whose boxes touch it, and of those only the ones that are above it or in it.
#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "glyphs/sheet_data.h"

namespace twinbit::detail::glyphs {
namespace {

// Wider slots are cut into tiles of this many samples across, which leaves them nearly square.
constexpr int kUsualTileSide = 64;
constexpr int64_t kMostEntries = 1 << 27;

/// No term moves a point by more than its coefficient, nor their rounding by more than 2.
std::pair<int, int> reach_of(const Curve& curve) {
  return {std::abs(curve.ax) + std::abs(curve.bx) + std::abs(curve.cx) + 2,
          std::abs(curve.ay) + std::abs(curve.by) + std::abs(curve.cy) + 2};
}

/// No 16 neighbouring threads of a GPU's group make more loop trips for these, all told.
int64_t most_trips(std::span<const int32_t> entries, std::span<const Curve> curves) {
  constexpr int kNeighbours = 16;
  std::array<int64_t, kGlyphThreads / kNeighbours> trips{};
  for (size_t index = 0; index < entries.size(); ++index) {
    const Curve& curve = curves[entries[index]];
    const auto [reach_x, reach_y] = reach_of(curve);
    trips[index / kNeighbours % trips.size()] +=
        (5 << curve.halvings) + 2 * ((reach_x + reach_y) >> kUnitBits);
  }
  return std::ranges::max(trips);
}

/// A slot's tiles.
struct Grid {
  explicit Grid(const Slot& of) : slot(of) {
    const int bits = slot.sample_bits;
    width = slot.width << bits <= kMostTileSide ? slot.width : kUsualTileSide >> bits;
    height = std::min(kMostCells / (width << bits) - 1, kMostTileSide) >> bits;
    across = static_cast<int>(divide_up(slot.width, width));
    down = static_cast<int>(divide_up(slot.height, height));
  }

  Tile tile(int column, int row) const {
    return {slot.x + column * width, slot.y + row * height,
            std::min(width, slot.width - column * width),
            std::min(height, slot.height - row * height), slot.sample_bits};
  }

  /// Calls `visit` with the number of each tile that needs `curve`, of an outline in `box`.
  /// Rounding may take a curve just out of its box.
  template <class Visit>
  void for_each_tile(const Curve& curve, const GlyphBox& box, const Visit& visit) const {
    const auto [reach_x, reach_y] = reach_of(curve);
    const int bits = kUnitBits + slot.sample_bits;
    const int left = std::max({(curve.x - reach_x) >> bits, box.x - 1, slot.x}) - slot.x;
    const int top = std::max({(curve.y - reach_y) >> bits, box.y - 1, slot.y}) - slot.y;
    const int right = std::min((curve.x + reach_x) >> bits, box.x + box.width) + 1 - slot.x;
    const int bottom = box.y + box.height + 1 - slot.y;
    for (int row = top / height; row < down && row * height < bottom; ++row) {
      for (int column = left / width; column < across && column * width < right; ++column)
        visit(row * across + column);
    }
  }

  const Slot& slot;
  int width;
  int height;
  int across;
  int down;
};

template <class T>
constexpr int64_t kWordsOf = sizeof(T) / sizeof(int32_t);

}  // namespace

Array<int32_t> tile_table(const Layout& layout, std::span<const Curve> curves,
                          std::span<const Range> curves_of_outline, TableParts& parts) {
  std::vector<Tile> tiles;
  std::vector<int32_t> entries;
  for (const Slot& slot : layout.slots) {
    const Grid grid(slot);
    for (int index = 0; index < grid.across * grid.down; ++index)
      tiles.push_back(grid.tile(index % grid.across, index / grid.across));
    const std::span<Tile> own = std::span(tiles).last(grid.across * grid.down);
    const auto for_each_entry = [&](const auto& visit) {
      for (int64_t outline = slot.outlines.begin; outline < slot.outlines.end; ++outline) {
        const Range range = curves_of_outline[outline];
        for (int64_t curve = range.begin; curve < range.end; ++curve) {
          grid.for_each_tile(curves[curve], layout.boxes[outline],
                             [&](int tile) { visit(own[tile], static_cast<int32_t>(curve)); });
        }
      }
    };
    int64_t total = std::ssize(entries);
    for_each_entry([&](Tile& tile, int32_t /*curve*/) {
      ++tile.entries;
      if (++total > kMostEntries)
        refuse("glyphs: the outlines are too intricate for their size; draw fewer at once");
    });
    for (Tile& tile : own) {
      tile.first_entry = static_cast<int>(entries.size());
      entries.resize(entries.size() + std::exchange(tile.entries, 0));
    }
    for_each_entry(
        [&](Tile& tile, int32_t curve) { entries[tile.first_entry + tile.entries++] = curve; });
  }
  std::ranges::stable_sort(tiles, {}, &Tile::y);

  for (const Tile& tile : tiles) {
    const std::span own = std::span(entries).subspan(tile.first_entry, tile.entries);
    parts.most_trips = std::max(parts.most_trips, most_trips(own, curves));
  }
  parts.tile_count = std::ssize(tiles);
  parts.entries = parts.tile_count * kWordsOf<Tile>;
  parts.curves = parts.entries + std::ssize(entries);
  Array<int32_t> table({parts.curves + std::ssize(curves) * kWordsOf<Curve>});
  std::ranges::copy(tiles, reinterpret_cast<Tile*>(table.data()));
  std::ranges::copy(entries, table.data() + parts.entries);
  std::ranges::copy(curves, reinterpret_cast<Curve*>(table.data() + parts.curves));
  return table;
}

}  // namespace twinbit::detail::glyphs
