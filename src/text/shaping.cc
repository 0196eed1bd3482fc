// A line is cut into runs of one direction, script and face. They are put in the order that they
// are seen in, and each is shaped with the whole line as its context.
#include "text/shaping.h"

#include <fribidi.h>

#include <algorithm>
#include <numeric>

namespace twinbit::detail {
namespace {

struct Run {
  int begin;
  int end;
  int level;  // Odd for right to left.
  hb_script_t script;
  int face;
  int place;  // Of one of its characters, from the left.
};

struct Directions {
  explicit Directions(std::span<const uint32_t> line) : levels(line.size()), places(line.size()) {
    const auto length = static_cast<FriBidiStrIndex>(line.size());
    std::vector<FriBidiCharType> types(length);
    std::vector<FriBidiBracketType> brackets(length);
    std::vector<FriBidiStrIndex> seen(length);
    std::iota(seen.begin(), seen.end(), 0);
    fribidi_get_bidi_types(line.data(), length, types.data());
    fribidi_get_bracket_types(line.data(), length, types.data(), brackets.data());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), length, &base,
                                            levels.data()) == 0 ||
        fribidi_reorder_line(0, types.data(), length, 0, base, levels.data(), nullptr,
                             seen.data()) == 0)
      throw std::bad_alloc();
    for (int place = 0; place < length; ++place) places[seen[place]] = place;
  }

  FriBidiParType base = FRIBIDI_PAR_ON;
  std::vector<FriBidiLevel> levels;
  std::vector<int> places;
};

/// Invalid for a character that takes the script of its neighbours.
hb_script_t script_of(uint32_t character) {
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  const bool is_shared = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
  return is_shared ? HB_SCRIPT_INVALID : script;
}

/// Whether `face` has the mark that ends `text` in one glyph with its letter, and the marks
/// between.
bool has_composed(const Typeface& face, std::span<const uint32_t> text) {
  constexpr size_t kMostMarks = 3;
  for (size_t marks = 1; marks <= kMostMarks && marks < text.size(); ++marks) {
    hb_codepoint_t whole = text[text.size() - 1 - marks];
    const auto composes = [&](uint32_t mark) {
      return hb_unicode_compose(hb_unicode_funcs_get_default(), whole, mark, &whole) != 0;
    };
    if (std::ranges::all_of(text.last(marks), composes)) return face.glyph_of(whole) != 0;
  }
  return false;
}

/// Of the last character of `text`. Marks stay with their letter where its face has them. Joiners
/// and selectors always do.
int face_of(Faces& faces, std::span<const uint32_t> text, int previous) {
  const uint32_t character = text.back();
  const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
  const bool is_selector = (character & ~0xfU) == 0xfe00 || (character & ~0xffU) == 0xe0100;
  const bool is_mark = category >= HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK &&
                       category <= HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
  const bool is_unseen = is_selector || category == HB_UNICODE_GENERAL_CATEGORY_FORMAT;
  const bool has_it = faces[previous].glyph_of(character) != 0;
  if (is_unseen || (is_mark && (has_it || has_composed(faces[previous], text)))) return previous;
  return faces.choose(character, is_mark ? previous : 0);
}

std::vector<Run> runs_of(Faces& faces, std::span<const uint32_t> line,
                         const Directions& directions) {
  std::vector<Run> runs;
  for (int at = 0; at < std::ssize(line); ++at) {
    Run* const last = runs.empty() ? nullptr : &runs.back();
    const int level = static_cast<uint8_t>(directions.levels[at]);
    const int face = face_of(faces, line.first(at + 1), last != nullptr ? last->face : 0);
    const hb_script_t script = script_of(line[at]);
    if (last != nullptr && last->level == level && last->face == face) {
      if (last->script == HB_SCRIPT_INVALID) last->script = script;
      if (script == HB_SCRIPT_INVALID || script == last->script) {
        ++last->end;
        continue;
      }
    }
    runs.push_back({at, at + 1, level, script, face, directions.places[at]});
  }
  std::ranges::sort(runs, {}, &Run::place);
  return runs;
}

}  // namespace

ShapedLine shape_line(Faces& faces, std::u32string_view line) {
  if (line.empty()) return {};
  const std::vector<uint32_t> codes(line.begin(), line.end());
  const Directions directions(codes);
  ShapedLine shaped{.is_right_to_left = FRIBIDI_IS_RTL(directions.base) != 0};
  const Owned<hb_buffer_t, hb_buffer_destroy> owned(hb_buffer_create());
  hb_buffer_t* const buffer = owned.get();
  hb_buffer_set_cluster_level(buffer, HB_BUFFER_CLUSTER_LEVEL_CHARACTERS);
  for (const Run& run : runs_of(faces, codes, directions)) {
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf32(buffer, codes.data(), static_cast<int>(codes.size()), run.begin,
                        run.end - run.begin);
    // The language stays unset, so that the locale changes nothing.
    hb_buffer_set_direction(buffer, run.level % 2 != 0 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script);
    hb_shape(faces[run.face].shaper(), buffer, nullptr, 0);
    if (hb_buffer_allocation_successful(buffer) == 0) throw std::bad_alloc();
    const hb_glyph_info_t* const glyphs = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t* const places = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned index = 0; index < hb_buffer_get_length(buffer); ++index) {
      shaped.glyphs.push_back({run.face, glyphs[index].codepoint, line[glyphs[index].cluster],
                               shaped.width + places[index].x_offset,
                               -int64_t{places[index].y_offset}});
      shaped.width += places[index].x_advance;
    }
  }
  return shaped;
}

}  // namespace twinbit::detail
