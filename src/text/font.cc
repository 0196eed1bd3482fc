#include <algorithm>
#include <array>
#include <cmath>

#include "core/fail.h"
#include "text/font_data.h"

namespace twinbit {

using namespace detail;

namespace {

int size_in_units(double pixels) {
  if (std::isnan(pixels) || pixels < 1 || pixels > TextOptions::kMaxSize)
    refuse("text: the size is {}; it must be from 1 to {} pixels", pixels, TextOptions::kMaxSize);
  return static_cast<int>(std::lround(pixels * kFontUnits));
}

bool is_file_name(const std::filesystem::path& text) {
  constexpr std::array kEndings = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".pfb"};
  std::string ending = text.extension().string();
  for (char& letter : ending) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  std::error_code ignored;
  return text.has_parent_path() || std::ranges::count(kEndings, ending) != 0 ||
         is_regular_file(text, ignored);
}

}  // namespace

Font Font::read(const std::filesystem::path& file, int face) {
  return Font(std::make_shared<FontData>(file, face));
}

Font Font::find(const std::string& name) {
  // Fontconfig would read what follows a hyphen as a size.
  const size_t family_end = std::min(name.find(':'), name.size());
  const InstalledFonts installed(InstalledFonts::pattern_for(name.substr(0, family_end)) +
                                 name.substr(family_end));
  const FontName found = installed.at(installed.named());
  return read(found.file, found.face);
}

Font Font::open(const std::string& file_or_name) {
  return is_file_name(file_or_name) ? read(file_or_name) : find(file_or_name);
}

const FontName& Font::name() const {
  return data_->first.name();
}

Typeface* FontData::fall_back_for(char32_t character) {
  // By the face alone, so that it does not matter how the font was named.
  if (!installed_) {
    installed_ = std::make_unique<InstalledFonts>(InstalledFonts::pattern_for(first.family()) +
                                                  (first.is_bold() ? ":bold" : "") +
                                                  (first.is_italic() ? ":italic" : ""));
  }
  for (int rank = 0; rank < installed_->count(); ++rank) {
    if (!installed_->has(rank, character)) continue;
    if (!opened_.contains(rank)) {
      const FontName name = installed_->at(rank);
      try {
        opened_[rank] = std::make_unique<Typeface>(name.file, name.face);
      } catch (const Error& error) {
        if (error.kind() == ErrorKind::out_of_memory) throw;
        opened_[rank] = nullptr;
      }
    }
    Typeface* const face = opened_[rank].get();
    if (face != nullptr && face->glyph_of(character) != 0) return face;
  }
  return nullptr;
}

Faces::Faces(const Font& font, const TextOptions& options)
    : font_(font.data()),
      lock_(font_.mutex),
      falls_back_(options.fall_back),
      size_(size_in_units(options.size)),
      used_{&font_.first} {
  font_.first.set_size(size_);
}

int Faces::choose(char32_t character, int otherwise) {
  if (font_.first.glyph_of(character) != 0) return 0;
  Typeface* const face = falls_back_ ? font_.fall_back_for(character) : nullptr;
  if (face == nullptr) return otherwise;
  face->set_size(size_);
  const auto number = std::ranges::find(used_, face) - used_.begin();
  if (number == std::ssize(used_)) used_.push_back(face);
  return static_cast<int>(number);
}

std::vector<FontName> Faces::names() const {
  std::vector<FontName> names(used_.size());
  std::ranges::transform(used_, names.begin(), &Typeface::name);
  return names;
}

}  // namespace twinbit
