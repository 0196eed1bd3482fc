#include <algorithm>
#include <numeric>

#include "core/fail.h"
#include "glyphs/sheet_data.h"

namespace twinbit::detail::glyphs {
namespace {

/// A slot is a box with the padding to its left and above. Returns false if it gets too tall.
bool fill_shelves(std::span<const int64_t> order, int padding, int most_height, Layout& layout) {
  layout.slots.clear();
  int32_t x = 0;
  int32_t y = 0;
  int32_t shelf_height = 0;
  const auto end_shelf = [&] {
    if (shelf_height > 0 && x < layout.width)
      layout.slots.push_back({x, y, layout.width - x, shelf_height});
    x = 0;
    y += shelf_height;
  };
  for (const int64_t index : order) {
    GlyphBox& box = layout.boxes[index];
    if (x + box.width + 2 * padding > layout.width) end_shelf();
    if (x == 0) shelf_height = box.height + padding;
    if (y + shelf_height + padding > most_height) return false;
    box.x = x + padding;
    box.y = y + padding;
    layout.slots.push_back({x, y, box.width + padding, shelf_height, 0, {index, index + 1}});
    x += box.width + padding;
  }
  end_shelf();
  shelf_height = order.empty() ? 1 : padding;
  end_shelf();
  layout.height = y;
  return true;
}

}  // namespace

Layout packed(std::vector<GlyphBox> boxes, const PackOptions& options) {
  if (options.padding < 0 || options.padding > PackOptions::kMaxPadding)
    refuse("glyphs: the padding is {}; it must be from 0 to {}", options.padding,
           PackOptions::kMaxPadding);
  if (options.width < 0 || options.width > GlyphSheet::kMaxSide) {
    refuse("glyphs: the sheet's width is {}; it must be from 1 to {}, or 0 to have it chosen",
           options.width, GlyphSheet::kMaxSide);
  }
  std::vector<int64_t> order(boxes.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](int64_t index) { return boxes[index].width == 0; });
  std::ranges::stable_sort(order, std::greater{}, [&](int64_t at) { return boxes[at].height; });
  int widest = 0;
  for (const int64_t index : order)
    widest = std::max(widest, boxes[index].width + 2 * options.padding);

  const int most_width = options.width != 0 ? options.width : GlyphSheet::kMaxSide;
  if (widest > most_width) {
    refuse("glyphs: the widest needs {} pixels with its padding, but the sheet has only {}", widest,
           most_width);
  }
  Layout layout{.boxes = std::move(boxes)};
  for (layout.width = std::max(options.width, 1); layout.width <= most_width; layout.width *= 2) {
    const int most_height = options.width != 0 ? GlyphSheet::kMaxSide : layout.width;
    if (layout.width >= widest && fill_shelves(order, options.padding, most_height, layout))
      return layout;
  }
  refuse("glyphs: {} of them do not fit a sheet of {}x{}; make them smaller, or pack fewer",
         order.size(), most_width, GlyphSheet::kMaxSide);
}

}  // namespace twinbit::detail::glyphs
