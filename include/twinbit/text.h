// Text and atlases from fonts.
//
//     const Font font = Font::open("DejaVu Sans");
//     Array<uint8_t> label = rasterize(lay_out_text(font, "Hello, 세계", {.size = 48}).sheet);
//
// FreeType reads the outlines, unhinted. FriBidi orders the text, HarfBuzz shapes it, and
// Fontconfig finds installed fonts. That happens here, on the host; `rasterize` then runs on any
// device.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "twinbit/glyphs.h"

namespace twinbit {

namespace detail {
class FontData;
}

struct FontName {
  std::string name;  ///< The family and the style, as in "DejaVu Sans Bold".
  std::filesystem::path file;
  int face = 0;

  bool operator==(const FontName&) const = default;
};

/// A font, held in memory with the fall-backs that it has needed. Copies share it. Any thread may
/// use it, and they take turns.
class Font {
 public:
  /// TrueType or CFF outlines, in any file that FreeType opens. `face` counts within a collection.
  /// Throws `bad_file`, `unsupported_file` or `file_system`, with the file's name.
  static Font read(const std::filesystem::path& file, int face = 0);
  /// An installed font: by its family, its full name, a pattern such as "DejaVu Sans:bold", or
  /// "sans-serif", "serif" or "monospace". It throws sooner than give another in its place.
  static Font find(const std::string& name = "sans-serif");
  /// `read` if it is a file or is spelt like one, or else `find`.
  static Font open(const std::string& file_or_name);

  const FontName& name() const;

  detail::FontData& data() const { return *data_; }

 private:
  explicit Font(std::shared_ptr<detail::FontData> data) : data_(std::move(data)) {}

  std::shared_ptr<detail::FontData> data_;
};

struct TextOptions {
  static constexpr double kMaxSize = 4096;

  double size = 32;  ///< Pixels to the em, from 1 to `kMaxSize`. It is rounded to a 64th.
  /// Whether installed fonts supply what this one lacks. The result then depends on the machine.
  bool fall_back = true;
};

/// The first font's, in pixels.
struct LineMetrics {
  double ascent = 0;   ///< Above the baseline.
  double descent = 0;  ///< Below it.
  double line_height = 0;
};

/// What a text and an atlas have in common.
struct Lettering {
  GlyphSheet sheet;
  LineMetrics metrics;
  std::vector<FontName> fonts;  ///< The one that was given, and then the fall-backs that served.
  std::u32string missing;       ///< The characters that none has, each once.
  /// Of fonts that may be damaged, and lastly of the missing characters.
  std::vector<std::string> warnings;
};

struct TextLayout : Lettering {
  /// Where the first line's baseline meets the left margin, on the sheet.
  int origin_x = 0;
  int origin_y = 0;
};

/// `text` is UTF-8. A line that begins right-to-left keeps to the right. The sheet holds the lines
/// and all their ink. A missing character is drawn as the font's own sign for one.
TextLayout lay_out_text(const Font& font, std::string_view text, const TextOptions& options = {});

struct AtlasGlyph {
  char32_t character = 0;
  GlyphBox box;  ///< Draw it at (`left`, `top`) from the pen, which is on the baseline.
  double advance = 0;
  int font = 0;  ///< An index of `fonts`.
};

struct Atlas : Lettering {
  std::vector<AtlasGlyph> glyphs;  ///< By rising character.
};

/// Each of `characters`, which is UTF-8, once and unshaped. Line ends, tabs and missing characters
/// are left out.
Atlas lay_out_atlas(const Font& font, std::string_view characters, const TextOptions& options = {},
                    const PackOptions& packing = {});

/// A file of UTF-8, or of UTF-16 with a byte order mark, as UTF-8 with none.
std::string read_characters(const std::filesystem::path& file);

}  // namespace twinbit
