// The proof's cases for glyphs. The input is noise, from which tangled outlines are made.
#include <fmt/core.h>

#include "twinbit/glyphs.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

struct Scribbles {
  int size;   // In pixels.
  int steps;  // To a pixel. With few, many points lie on the edges of samples.
  bool is_page;
  bool overlaps;
};

/// Each row of `input` gives an outline, and each three of its numbers a point.
GlyphSheet sheet_of(const AnyView& input, const Scribbles& form) {
  const Array<uint16_t> noise = input.to(Device::cpu());
  std::vector<Outline> outlines(noise.shape()[0]);
  for (int64_t row = 0; row < noise.shape()[0]; ++row) {
    Outline& outline = outlines[row];
    outline.overlaps = form.overlaps && row % 2 == 0;
    const int span = (noise(row, 0) % form.size + 1) * form.steps;
    // Some hang over a page's edges.
    const auto coordinate = [&](int64_t column, int64_t shift) {
      const int offset = noise(row, shift) % form.size - form.size / 4;
      const int64_t steps = int64_t{noise(row, column)} * span / UINT16_MAX + offset * form.steps;
      return static_cast<float>(steps) / static_cast<float>(form.steps);
    };
    for (int64_t column = 3; column + 9 <= noise.shape()[1];) {
      const int verb = outline.verbs.empty() ? 0 : (noise(row, column) % 13 + 3) / 4;
      outline.verbs.push_back(static_cast<Outline::Verb>(verb));
      for (int point = 0; point < std::max(verb, 1); ++point, column += 3)
        outline.points.push_back({coordinate(column + 1, 1), coordinate(column + 2, 2)});
    }
  }
  if (form.is_page) return GlyphSheet::compose(outlines, form.size + 7, form.size);
  return GlyphSheet::pack(outlines, {.padding = noise(0, 0) % 3});
}

Case glyph_case(int64_t outlines, int64_t points, const Scribbles& form) {
  return {.operation = "glyphs",
          .options =
              fmt::format("{} of size {} in steps of 1/{}{}", form.is_page ? "a page" : "an atlas",
                          form.size, form.steps, form.overlaps ? ", overlapping" : ""),
          .inputs = {{Type::uint16, {outlines, 3 * points + 3}}},
          .result_of = [=](ViewList in, const Placement& where) -> AnyArray {
            return rasterize(sheet_of(in[0], form), where);
          },
          .write_into = [=](const Placement& where, ViewList in,
                            ViewList out) { rasterize(where, sheet_of(in[0], form), out[0]); }};
}

}  // namespace

std::vector<Case> glyph_cases(Random& random, int random_cases) {
  // Nothing at all, more curves than a group has threads, and the largest tile.
  std::vector<Case> cases = {glyph_case(2, 1, {5, 1, false, false}),
                             glyph_case(3, 700, {12, 64, false, true}),
                             glyph_case(2, 20, {121, 2, true, false})};
  for (int index = 0; index < random_cases; ++index) {
    const auto size = static_cast<int>(random.between(1, random.one_in(5) ? 200 : 40));
    const Scribbles form{size, 1 << 3 * random.between(0, 3), random.one_in(2), random.one_in(3)};
    const int64_t outlines = random.between(1, size > 40 ? 3 : 12);
    cases.push_back(glyph_case(outlines, random.between(4, 30), form));
  }
  return cases;
}

std::vector<Case> pinned_glyph_cases() {
  return {pinned(0x6e28040e429bf03d, glyph_case(300, 40, {64, 64, false, true})),
          pinned(0x20f20a735aa4dffc, glyph_case(12, 16, {900, 512, true, false}))};
}

}  // namespace twinbit::detail
