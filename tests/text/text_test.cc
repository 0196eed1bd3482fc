// tests/cli/test_text.py checks shaping, fall-backs and the messages.
#include "twinbit/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <fstream>
#include <future>

#include "core/random.h"
#include "io/owned.h"
#include "support/errors.h"
#include "support/temp_folder.h"

namespace twinbit::test {
namespace {

constexpr const char* kLatin = "AQRSWabegsxy@&%8ÀÅÇéñüǺǾøĄ¼";

/// Over the boxes of an atlas's glyphs, which must be FreeType's too.
double mean_difference(const Font& font, std::string_view characters, int size) {
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  EXPECT_EQ(FT_Init_FreeType(&library), 0);
  const detail::Owned<FT_LibraryRec_, FT_Done_FreeType> owner(library);
  EXPECT_EQ(FT_New_Face(library, font.name().file.c_str(), font.name().face, &face), 0);
  EXPECT_EQ(FT_Set_Pixel_Sizes(face, 0, size), 0);

  const Atlas atlas =
      lay_out_atlas(font, characters, {.size = static_cast<double>(size), .fall_back = false});
  EXPECT_EQ(atlas.warnings, std::vector<std::string>());
  const Array<uint8_t> coverage = rasterize(atlas.sheet, Device::cpu());
  double total = 0;
  double pixels = 0;
  for (const auto& [character, box, advance, which] : atlas.glyphs) {
    EXPECT_EQ(
        FT_Load_Char(face, character, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP | FT_LOAD_RENDER), 0);
    const FT_Bitmap& bitmap = face->glyph->bitmap;
    const GlyphBox expected{box.x,
                            box.y,
                            static_cast<int>(bitmap.width),
                            static_cast<int>(bitmap.rows),
                            face->glyph->bitmap_left,
                            -face->glyph->bitmap_top};
    if (box != expected) return ADD_FAILURE() << "the box of " << uint32_t{character}, 255;
    EXPECT_EQ(advance * 64, face->glyph->advance.x);
    for (int y = 0; y < box.height; ++y) {
      const uint8_t* const row = &coverage(box.y + y, box.x);
      for (int x = 0; x < box.width; ++x)
        total += std::abs(row[x] - bitmap.buffer[y * bitmap.pitch + x]);
    }
    pixels += box.width * box.height;
  }
  return total / pixels;
}

TEST(Glyphs, AreCloseToFreeTypes) {
  const std::pair<const char*, const char*> samples[] = {
      {"DejaVu Sans", kLatin},  // TrueType, with composites.
      {"DejaVu Serif:bold", kLatin},
      {"Cantarell", kLatin},  // CFF.
      {"NanumGothic", "가세계한글뷁똠힣"}};
  for (const auto& [name, characters] : samples) {
    const Font font = Font::find(name);
    for (const int size : {9, 16, 32, 64, 300})
      EXPECT_LT(mean_difference(font, characters, size), 1) << name << " at " << size;
  }
}

TEST(Fonts, ServeManyThreadsAtOnce) {
  const Font font = Font::find("DejaVu Sans");
  const auto drawn = [&](double size) {
    return hash(rasterize(lay_out_text(font, "Hello, 세계", {.size = size}).sheet, Device::cpu()));
  };
  std::vector<std::future<uint64_t>> results;
  for (int size = 10; size < 26; ++size)
    results.push_back(std::async(std::launch::async, drawn, size));
  for (int size = 10; size < 26; ++size) EXPECT_EQ(results[size - 10].get(), drawn(size));
}

TEST(Fonts, WithBytesChangedAreDrawnOrRefused) {
  const TempFolder folder;
  const std::filesystem::path file = folder / "damaged";
  detail::Random random(1);
  int refusals = 0;
  for (const char* const name : {"DejaVu Serif", "Cantarell"}) {
    std::ifstream input(Font::find(name).name().file, std::ios::binary);
    const std::string whole(std::istreambuf_iterator<char>(input), {});
    for (int trial = 0; trial < 40; ++trial) {
      std::string bytes = whole;
      const int64_t last = trial % 4 == 0 ? 400 : std::ssize(bytes) - 1;
      for (int64_t change = 0; change < last / 100; ++change)
        bytes[random.between(0, last)] = static_cast<char>(random.next());
      std::ofstream(file, std::ios::binary) << bytes;
      try {
        const GlyphSheet sheet = lay_out_text(Font::read(file), kLatin, {12, false}).sheet;
        EXPECT_EQ(hash(rasterize(sheet, Device::cpu())),
                  hash(rasterize(sheet, Device::open("reference"))));
      } catch (const Error&) {
        ++refusals;
      }
    }
  }
  EXPECT_GT(refusals, 10);
  EXPECT_LT(refusals, 70);
}

TEST(Texts, MustBeUtf8) {
  const Font font = Font::find();
  for (const char* const text :
       {"a\xff", "a\x80", "a\xc3", "a\xc3(", "a\xc0\xaf", "a\xed\xa0\x80", "a\xf4\x90\x80\x80"})
    EXPECT_TRUE(is_refused("not UTF-8: byte 2", [&] { lay_out_text(font, text); }));
}

}  // namespace
}  // namespace twinbit::test
