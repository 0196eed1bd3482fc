#include "text/typeface.h"

#include FT_OUTLINE_H
#include <hb-ft.h>

#include <algorithm>
#include <array>

#include "io/file_errors.h"
#include "io/input_file.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMostBytes = 512 << 20;
constexpr FT_Int32 kLoadFlags = FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP;
// The upper half of a face's number picks a variable font's named style.
constexpr int kFaceMask = 0xffff;
constexpr std::array kDrawnFrom = {"CFF ", "CFF2", "cmap", "glyf", "hmtx", "loca"};

std::string cause_of(FT_Error error) {
  if (error == FT_Err_Out_Of_Memory) throw std::bad_alloc();
  // Most builds of FreeType leave its messages out, and its header is made to list them so.
#undef FTERRORS_H_
#define FT_ERRORDEF(name, number, text) \
  if (error == (number)) return text;
#include FT_ERRORS_H
  return fmt::format("error {}", error);
}

uint32_t checksum_of(std::string_view table) {
  uint32_t sum = 0;
  for (size_t at = 0; at < table.size(); ++at)
    sum += uint32_t{static_cast<uint8_t>(table[at])} << (24 - at % 4 * 8);
  return sum;
}

/// FreeType passes over the tables that a cut file lacks, and draws from ones that are overwritten.
/// Throws for the former, and names one of the latter.
std::string check_tables(std::string_view bytes, int face) {
  const auto number = [&](uint64_t offset, size_t size) -> uint64_t {
    if (offset + size > bytes.size()) truncated();
    return big_endian(bytes, offset, size);
  };
  uint64_t start = 0;
  if (bytes.starts_with("ttcf")) {
    start = number(12 + 4 * (static_cast<uint64_t>(face) < number(8, 4) ? face : 0), 4);
  } else if (!bytes.starts_with("OTTO") && !bytes.starts_with(std::string_view("\0\1\0\0", 4))) {
    return "";
  }
  std::string unsound;
  for (uint64_t table = 0; table < number(start + 4, 2); ++table) {
    const uint64_t record = start + 12 + 16 * table;
    if (number(record + 8, 4) + number(record + 12, 4) > bytes.size()) truncated();
    const std::string_view tag = bytes.substr(record, 4);
    const std::string_view content = bytes.substr(number(record + 8, 4), number(record + 12, 4));
    if (std::ranges::count(kDrawnFrom, tag) != 0 && checksum_of(content) != number(record + 4, 4))
      unsound = tag.substr(0, tag.find(' '));
  }
  return unsound;
}

/// Its room is reserved, so that nothing is thrown through FreeType.
template <Outline::Verb kVerb, class... Vectors>
int add_verb(Vectors... vectors, void* to) {
  Outline& outline = *static_cast<Outline*>(to);
  outline.verbs.push_back(kVerb);
  (outline.points.push_back(
       {static_cast<float>(vectors->x) / kFontUnits, static_cast<float>(-vectors->y) / kFontUnits}),
   ...);
  return 0;
}

using Vector = const FT_Vector*;
constexpr FT_Outline_Funcs kAddVerbs = {add_verb<Outline::Verb::move, Vector>,
                                        add_verb<Outline::Verb::line, Vector>,
                                        add_verb<Outline::Verb::quadratic, Vector, Vector>,
                                        add_verb<Outline::Verb::cubic, Vector, Vector, Vector>};

}  // namespace

Typeface::Typeface(const std::filesystem::path& file, int face) : name_{"", file, face} {
  naming_file(file.string(), [&] {
    InputFile input(file);
    if (input.size() > kMostBytes) bad_file("a font may have {} MiB at most", kMostBytes >> 20);
    bytes_ = input.head(input.size());
    open(face);
  });
  const std::string style = face_->style_name != nullptr ? face_->style_name : "Regular";
  name_.name = family().empty() ? file.stem().string() : family();
  if (style != "Regular" && style != "Book") name_.name += " " + style;
}

void Typeface::open(int face) {
  if (face < 0) refuse("the face is {}; they count from 0", face);
  unsound_table_ = check_tables(bytes_, face & kFaceMask);
  FT_Library library = nullptr;
  FT_Init_FreeType(&library);
  library_.reset(allocated(library));
  const auto open_face = [&](FT_Long number) {
    FT_Face opened = nullptr;
    const FT_Error error = FT_New_Memory_Face(library, as_octets(bytes_).data(),
                                              static_cast<FT_Long>(bytes_.size()), number, &opened);
    if (error == FT_Err_Unknown_File_Format || bytes_.empty())
      unsupported("it is not a font, or its start is damaged; give a .ttf, .otf, .ttc or .woff");
    if (error != 0) bad_file("the font is damaged: {}", cause_of(error));
    face_.reset(opened);
  };
  open_face(0);
  if ((face & kFaceMask) >= face_->num_faces)
    refuse("there is no face {}; the file has {}, counted from 0", face, face_->num_faces);
  if (face != 0) open_face(face);
  if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0)
    unsupported("the font has no outlines: it has only bitmaps, or is damaged");
  shaper_.reset(hb_ft_font_create_referenced(face_.get()));
  hb_ft_font_set_load_flags(shaper_.get(), kLoadFlags);
}

void Typeface::set_size(int size) {
  if (size == size_) return;
  if (const FT_Error error = FT_Set_Char_Size(face_.get(), 0, size, 0, 0))
    bad_file("{}: the font cannot be scaled: {}", name_.file.string(), cause_of(error));
  hb_ft_font_changed(shaper_.get());
  size_ = size;
}

LineMetrics Typeface::metrics() const {
  const auto scaled = [&](int units) {
    return static_cast<double>(FT_MulDiv(units, size_, face_->units_per_EM)) / kFontUnits;
  };
  return {scaled(face_->ascender), scaled(-face_->descender), scaled(face_->height)};
}

Typeface::Glyph Typeface::load(uint32_t glyph) {
  Glyph loaded;
  FT_Error error = FT_Load_Glyph(face_.get(), glyph, kLoadFlags);
  FT_GlyphSlot slot = face_->glyph;
  if (error == 0 && slot->format != FT_GLYPH_FORMAT_OUTLINE) error = FT_Err_Invalid_Glyph_Format;
  if (error == 0) {
    const size_t most_verbs = slot->outline.n_points + 2 * slot->outline.n_contours;
    loaded.outline.verbs.reserve(most_verbs);
    loaded.outline.points.reserve(2 * most_verbs);
    error = FT_Outline_Decompose(&slot->outline, &kAddVerbs, &loaded.outline);
  }
  if (error != 0) {
    bad_file("{}: the font is damaged: glyph {}: {}", name_.file.string(), glyph, cause_of(error));
  }
  // Variable fonts keep their overlaps, and their CFF form has no flag for that.
  loaded.outline.overlaps =
      (slot->outline.flags & FT_OUTLINE_OVERLAP) != 0 || FT_HAS_MULTIPLE_MASTERS(face_);
  loaded.advance = static_cast<double>(slot->advance.x) / kFontUnits;
  return loaded;
}

}  // namespace twinbit::detail
