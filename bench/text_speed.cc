// An atlas of all Hangul syllables beside FreeType, with the outlines already loaded for both.
//
//     text_speed FONT [GPU...]
#include <fmt/core.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_GLYPH_H
#include FT_OUTLINE_H

#include "timing.h"
#include "twinbit/text.h"

using namespace twinbit;

namespace {

std::string hangul(int count) {
  std::string text;
  for (int code = 0xac00; code < 0xac00 + count; ++code) {
    for (const int byte : {0xe0 | code >> 12, 0x80 | (code >> 6 & 0x3f), 0x80 | (code & 0x3f)})
      text += static_cast<char>(byte);
  }
  return text;
}

void require(FT_Error error) {
  if (error != 0) throw std::runtime_error(fmt::format("FreeType gave the error {}", error));
}

/// Draws into the same boxes as the atlas has.
class FreeTypeAtlas {
 public:
  FreeTypeAtlas(const FontName& font, const Atlas& atlas, int size) : atlas_(atlas) {
    require(FT_Init_FreeType(&library_));
    FT_Face face = nullptr;
    require(FT_New_Face(library_, font.file.c_str(), font.face, &face));
    require(FT_Set_Pixel_Sizes(face, 0, size));
    for (const AtlasGlyph& glyph : atlas.glyphs) {
      require(FT_Load_Char(face, glyph.character, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP));
      FT_Outline_Translate(&face->glyph->outline, -64 * glyph.box.left,
                           64 * (glyph.box.top + glyph.box.height));
      require(FT_Get_Glyph(face->glyph, &glyphs_.emplace_back()));
    }
  }
  ~FreeTypeAtlas() {
    std::ranges::for_each(glyphs_, FT_Done_Glyph);
    FT_Done_FreeType(library_);
  }

  /// It leaves blank pixels alone, and is not charged for clearing them.
  void draw(const Array<uint8_t>& sheet) const {
    for (size_t index = 0; index < glyphs_.size(); ++index) {
      const GlyphBox& box = atlas_.glyphs[index].box;
      const FT_Bitmap bitmap{static_cast<unsigned>(box.height),
                             static_cast<unsigned>(box.width),
                             atlas_.sheet.width(),
                             &sheet(box.y, box.x),
                             256,
                             FT_PIXEL_MODE_GRAY};
      auto* const glyph = reinterpret_cast<FT_OutlineGlyph>(glyphs_[index]);
      require(FT_Outline_Get_Bitmap(library_, &glyph->outline, &bitmap));
    }
  }

 private:
  const Atlas& atlas_;
  FT_Library library_ = nullptr;
  std::vector<FT_Glyph> glyphs_;
};

/// Over the glyphs' boxes.
double mean_difference(const Atlas& atlas, const Array<uint8_t>& a, const Array<uint8_t>& b) {
  int64_t total = 0;
  for (int64_t index = 0; index < a.count(); ++index)
    total += std::abs(a.data()[index] - b.data()[index]);
  int64_t pixels = 0;
  for (const AtlasGlyph& glyph : atlas.glyphs) pixels += glyph.box.width * glyph.box.height;
  return static_cast<double>(total) / static_cast<double>(pixels);
}

void time_atlas(const Font& font, int count, int size, std::span<const Device> devices) {
  const auto lay_out = [&] {
    return lay_out_atlas(font, hangul(count),
                         {.size = static_cast<double>(size), .fall_back = false});
  };
  const Atlas atlas = lay_out();
  if (!atlas.missing.empty()) throw std::runtime_error(atlas.warnings.back());
  const Array<uint8_t> expected = rasterize(atlas.sheet, Device::open("reference"));
  const Array<uint8_t> on_host(expected.shape());
  std::ranges::fill(on_host.elements(), 0);
  const FreeTypeAtlas peer(font.name(), atlas, size);
  const double peer_seconds = median_seconds([&] { peer.draw(on_host); });
  fmt::print("| {} at {} px | {:.2f} | {:.3g} | {:.3g} |", count, size,
             mean_difference(atlas, expected, on_host), 1e3 * median_seconds(lay_out),
             1e3 * peer_seconds);
  for (const Device device : devices) {
    const Array<uint8_t> there(expected.shape(), device);
    const double seconds = median_seconds([&] { rasterize(device, atlas.sheet, there); });
    if (hash(there) != hash(expected)) throw std::runtime_error(device.name() + " differs");
    fmt::print(" {:.3g} ({:.3g}x)", 1e3 * seconds, peer_seconds / seconds);
    if (!device.is_host())
      fmt::print(", {:.3g}",
                 1e3 * median_seconds([&] { rasterize(device, atlas.sheet, on_host); }));
    fmt::print(" |");
  }
  fmt::print("\n");
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2) throw std::runtime_error("usage: text_speed FONT [GPU...]");
  const Font font = Font::open(arguments[1]);
  std::vector<Device> devices = {Device::open("cpu", {.threads = 1}), Device::cpu()};
  fmt::print("{}, in ms; a GPU's second figure has the transfer to the host.\n", font.name().name);
  fmt::print("| syllables | mean difference | loading | FreeType | one core | all cores |");
  for (int index = 2; index < count; ++index)
    fmt::print(" {} |", devices.emplace_back(Device::open(arguments[index])).name());
  fmt::print("\n");
  for (const auto& [syllables, size] :
       {std::pair{11172, 64}, {11172, 16}, {1000, 64}, {100, 64}, {10, 64}, {100, 512}})
    time_atlas(font, syllables, size, devices);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
