#include <algorithm>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "glyphs/curves.h"
#include "glyphs/sheet_data.h"

namespace twinbit {

using namespace detail;
using namespace detail::glyphs;

namespace {

template <class LayOut>
std::shared_ptr<const SheetData> data_of(std::span<const Outline> outlines, const LayOut& lay_out) {
  const StandardFloatMode mode;
  return with_memory_errors("a sheet of glyphs", [&] {
    std::vector<GlyphBox> boxes(outlines.size());
    for (size_t index = 0; index < outlines.size(); ++index)
      boxes[index] = box_of(outlines[index], index);
    return std::make_shared<const SheetData>(lay_out(std::move(boxes)), outlines);
  });
}

}  // namespace

SheetData::SheetData(glyphs::Layout laid_out, std::span<const Outline> outlines)
    : layout(std::move(laid_out)),
      curves_of_outline(outlines.size()),
      table(make_table(outlines)) {}

Array<int32_t> SheetData::make_table(std::span<const Outline> outlines) {
  std::vector<Curve> curves;
  size_t verbs = 0;
  for (const Outline& outline : outlines) verbs += outline.verbs.size();
  curves.reserve(verbs);
  for (Slot& slot : layout.slots) {
    const auto own = outlines.subspan(slot.outlines.begin, slot.outlines.size());
    if (std::ranges::any_of(own, &Outline::overlaps)) slot.sample_bits = kOverlapSampleBits;
    for (int64_t index = slot.outlines.begin; index < slot.outlines.end; ++index) {
      const int64_t first = std::ssize(curves);
      append_curves(outlines[index], layout.boxes[index], slot.sample_bits, curves);
      curves_of_outline[index] = {first, std::ssize(curves)};
    }
  }
  return tile_table(layout, curves, curves_of_outline, parts);
}

std::span<const Tile> SheetData::tiles() const {
  return {static_cast<const Tile*>(table.on_host().address()),
          static_cast<size_t>(parts.tile_count)};
}

std::span<const Curve> SheetData::curves_of(int64_t outline) const {
  const auto* const words = static_cast<const int32_t*>(table.on_host().address());
  const Range range = curves_of_outline[outline];
  return {reinterpret_cast<const Curve*>(words + parts.curves) + range.begin,
          static_cast<size_t>(range.size())};
}

GlyphSheet GlyphSheet::pack(std::span<const Outline> outlines, const PackOptions& options) {
  return GlyphSheet(data_of(
      outlines, [&](std::vector<GlyphBox> boxes) { return packed(std::move(boxes), options); }));
}

GlyphSheet GlyphSheet::compose(std::span<const Outline> outlines, int width, int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxSide)
    refuse("glyphs: the page is {}x{}; its sides must be from 1 to {}", width, height, kMaxSide);
  const Slot page{0, 0, width, height, 0, {0, std::ssize(outlines)}};
  return GlyphSheet(data_of(outlines, [&](std::vector<GlyphBox> boxes) {
    return glyphs::Layout{width, height, std::move(boxes), {page}};
  }));
}

int GlyphSheet::width() const {
  return data_->layout.width;
}
int GlyphSheet::height() const {
  return data_->layout.height;
}
std::span<const GlyphBox> GlyphSheet::boxes() const {
  return data_->layout.boxes;
}

}  // namespace twinbit
