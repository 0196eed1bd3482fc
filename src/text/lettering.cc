#include <algorithm>
#include <cmath>

#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "io/file_errors.h"
#include "io/text/text_file.h"
#include "text/shaping.h"
#include "text/unicode.h"

namespace twinbit {

using namespace detail;

namespace {

constexpr int64_t kMostTextBytes = 16 << 20;
constexpr size_t kMostNamed = 8;
constexpr std::u32string_view kLineEnds = U"\n\r\u0085\u2028\u2029";
constexpr std::u32string_view kTab = U"    ";

void keep_each_once(std::u32string& characters) {
  std::ranges::sort(characters);
  characters.erase(std::unique(characters.begin(), characters.end()), characters.end());
}

/// A line end at the very end starts no more.
std::vector<std::u32string> lines_of(std::u32string_view text) {
  std::vector<std::u32string> lines(1);
  for (size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) == U"\r\n") continue;
    if (kLineEnds.find(text[at]) == std::u32string_view::npos) {
      lines.back() += text[at] == U'\t' ? kTab : text.substr(at, 1);
    } else if (at + 1 < text.size()) {
      lines.emplace_back();
    }
  }
  return lines;
}

/// In pixels, from the first baseline's left end.
struct Bounds {
  void include(double x, double y) {
    left = std::min(left, std::floor(x));
    top = std::min(top, std::floor(y));
    right = std::max(right, std::ceil(x));
    bottom = std::max(bottom, std::ceil(y));
    if (std::max(right - left, bottom - top) <= GlyphSheet::kMaxSide) return;
    refuse("text: it is over {} pixels {}; break it up, or choose a smaller size",
           GlyphSheet::kMaxSide, right - left > bottom - top ? "wide" : "tall");
  }

  double left = 0;
  double top = 0;
  double right = 1;
  double bottom = 0;
};

void move(Outline& outline, double x, double y) {
  for (Outline::Point& point : outline.points)
    point = {static_cast<float>(point.x + x), static_cast<float>(point.y + y)};
}

std::string warning_of_missing(const Faces& faces, const std::u32string& missing) {
  std::string named;
  for (const char32_t character : missing.substr(0, kMostNamed))
    named += (named.empty() ? "" : ", ") + describe(character);
  if (missing.size() > kMostNamed)
    named += fmt::format(" and {} more", missing.size() - kMostNamed);
  const std::string& font = faces[0].name().name;
  if (!faces.falls_back())
    return fmt::format("no glyph for {} in {}, and fall-back is off", named, font);
  return fmt::format("no glyph for {} in {} or any fall-back; choose or install a font that has {}",
                     named, font, missing.size() == 1 ? "it" : "them");
}

Lettering lettering_of(const GlyphSheet& sheet, const Faces& faces, const std::u32string& missing) {
  Lettering lettering{sheet, faces[0].metrics(), faces.names(), missing};
  for (int number = 0; number < std::ssize(lettering.fonts); ++number) {
    const Typeface& face = faces[number];
    if (face.unsound_table().empty()) continue;
    lettering.warnings.push_back(
        fmt::format("{}: the font may be damaged: its table '{}' fails its checksum",
                    face.name().file.string(), face.unsound_table()));
  }
  if (!missing.empty()) lettering.warnings.push_back(warning_of_missing(faces, missing));
  return lettering;
}

TextLayout text_of(Faces& faces, std::u32string_view text) {
  const LineMetrics metrics = faces[0].metrics();
  // Whole pixels, so that every line is as sharp as the first.
  const double line_step = std::round(metrics.line_height);
  Bounds bounds;
  bounds.include(0, -std::max(metrics.ascent, 1.0));
  std::vector<ShapedLine> lines;
  int64_t widest = 0;
  for (const std::u32string& line : lines_of(text)) {
    const double baseline = line_step * static_cast<double>(lines.size());
    widest = std::max(widest, lines.emplace_back(shape_line(faces, line)).width);
    bounds.include(static_cast<double>(widest) / kFontUnits, baseline + metrics.descent);
  }

  std::map<std::pair<int, uint32_t>, Outline> loaded;
  std::vector<Outline> outlines;
  std::u32string missing;
  double baseline = 0;
  for (const ShapedLine& line : lines) {
    const int64_t indent = line.is_right_to_left ? widest - line.width : 0;
    for (const ShapedLine::Glyph& glyph : line.glyphs) {
      if (glyph.number == 0) missing += glyph.character;
      const auto [place, is_new] = loaded.try_emplace({glyph.face, glyph.number});
      if (is_new) place->second = faces[glyph.face].load(glyph.number).outline;
      Outline& outline = outlines.emplace_back(place->second);
      move(outline, static_cast<double>(indent + glyph.x) / kFontUnits,
           baseline + static_cast<double>(glyph.y) / kFontUnits);
      for (const auto [x, y] : outline.points) bounds.include(x, y);
    }
    baseline += line_step;
  }
  for (Outline& outline : outlines) move(outline, -bounds.left, -bounds.top);
  keep_each_once(missing);
  const GlyphSheet sheet =
      GlyphSheet::compose(outlines, static_cast<int>(bounds.right - bounds.left),
                          static_cast<int>(bounds.bottom - bounds.top));
  return {lettering_of(sheet, faces, missing), static_cast<int>(-bounds.left),
          static_cast<int>(-bounds.top)};
}

Atlas atlas_of(Faces& faces, std::u32string characters, const PackOptions& packing) {
  keep_each_once(characters);
  std::vector<Outline> outlines;
  std::vector<AtlasGlyph> glyphs;
  std::u32string missing;
  for (const char32_t character : characters) {
    if (character == U'\t' || kLineEnds.find(character) != std::u32string_view::npos) continue;
    const int face = faces.choose(character, -1);
    if (face < 0) {
      missing += character;
      continue;
    }
    Typeface::Glyph glyph = faces[face].load(faces[face].glyph_of(character));
    outlines.push_back(std::move(glyph.outline));
    glyphs.push_back({.character = character, .advance = glyph.advance, .font = face});
  }
  const GlyphSheet sheet = GlyphSheet::pack(outlines, packing);
  for (size_t index = 0; index < glyphs.size(); ++index) glyphs[index].box = sheet.boxes()[index];
  return {lettering_of(sheet, faces, missing), std::move(glyphs)};
}

}  // namespace

TextLayout lay_out_text(const Font& font, std::string_view text, const TextOptions& options) {
  if (std::ssize(text) > kMostTextBytes) refuse("text: it is over {} MiB", kMostTextBytes >> 20);
  const StandardFloatMode mode;
  return with_memory_errors("a text", [&] {
    Faces faces(font, options);
    return text_of(faces, decode_utf8(text));
  });
}

Atlas lay_out_atlas(const Font& font, std::string_view characters, const TextOptions& options,
                    const PackOptions& packing) {
  const StandardFloatMode mode;
  return with_memory_errors("an atlas", [&] {
    Faces faces(font, options);
    return atlas_of(faces, decode_utf8(characters), packing);
  });
}

std::string read_characters(const std::filesystem::path& file) {
  return naming_file(file.string(), [&] {
    InputFile input(file);
    std::string text = read_text(input, kMostTextBytes);
    decode_utf8(text);  // So that the error names the file.
    return text;
  });
}

}  // namespace twinbit
