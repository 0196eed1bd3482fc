#include "text/installed.h"

#include <algorithm>
#include <array>

#include "core/fail.h"

namespace twinbit::detail {
namespace {

constexpr std::array kGenericFamilies = {"", "sans", "sans-serif", "serif", "mono", "monospace"};

const FcChar8* octets(const std::string& text) {
  return reinterpret_cast<const FcChar8*>(text.c_str());
}

std::vector<std::string> strings_of(const FcPattern* font, const char* property) {
  std::vector<std::string> strings;
  FcChar8* text = nullptr;
  while (FcPatternGetString(font, property, static_cast<int>(strings.size()), &text) ==
         FcResultMatch)
    strings.emplace_back(reinterpret_cast<const char*>(text));
  return strings;
}

bool holds(const FcPattern* font, const char* property) {
  FcBool value = FcFalse;
  return FcPatternGetBool(font, property, 0, &value) == FcResultMatch && value == FcTrue;
}

/// Names are the same in any letter case, and with any spaces and hyphens.
std::string folded(std::string name) {
  std::erase_if(name, [](char letter) { return letter == ' ' || letter == '-'; });
  for (char& letter : name) letter = letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
  return name;
}

}  // namespace

std::string InstalledFonts::pattern_for(std::string_view family) {
  std::string pattern;
  for (const char letter : family) {
    if (std::string_view("\\-:,").find(letter) != std::string_view::npos) pattern += '\\';
    pattern += letter;
  }
  return pattern;
}

InstalledFonts::InstalledFonts(const std::string& pattern)
    : config_(allocated(FcInitLoadConfigAndFonts())) {
  const Owned<FcPattern, FcPatternDestroy> wanted(FcNameParse(octets(pattern)));
  if (!wanted) refuse("'{}' is no font's name; give one as in 'DejaVu Sans:bold'", pattern);
  const std::vector<std::string> families = strings_of(wanted.get(), FC_FAMILY);
  if (!families.empty()) family_ = families[0];
  FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result = FcResultMatch;
  sorted_.reset(FcFontSort(config_.get(), wanted.get(), FcFalse, nullptr, &result));
  if (!sorted_) return;
  for (FcPattern* const font : std::span(sorted_->fonts, sorted_->nfont)) {
    FcCharSet* characters = nullptr;
    if (!holds(font, FC_OUTLINE) || holds(font, FC_COLOR) || strings_of(font, FC_FILE).empty() ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch)
      continue;
    fonts_.push_back(font);
    characters_.push_back(characters);
  }
}

FontName InstalledFonts::at(int rank) const {
  FontName name{.file = strings_of(fonts_[rank], FC_FILE)[0]};
  const std::vector<std::string> families = strings_of(fonts_[rank], FC_FAMILY);
  if (!families.empty()) name.name = families[0];
  FcPatternGetInteger(fonts_[rank], FC_INDEX, 0, &name.face);
  return name;
}

bool InstalledFonts::has(int rank, char32_t character) const {
  return FcCharSetHasChar(characters_[rank], character) == FcTrue;
}

int InstalledFonts::named() const {
  if (fonts_.empty())
    refuse("no font is installed; give a font's file, or install one, such as fonts-dejavu-core");
  const auto is_wanted = [wanted = folded(family_)](const std::string& name) {
    return folded(name) == wanted;
  };
  if (std::ranges::any_of(kGenericFamilies, is_wanted)) return 0;
  for (const char* const property : {FC_FAMILY, FC_FULLNAME, FC_POSTSCRIPT_NAME}) {
    for (int rank = 0; rank < count(); ++rank) {
      if (std::ranges::any_of(strings_of(fonts_[rank], property), is_wanted)) return rank;
    }
  }
  refuse(
      "no installed font with outlines is called '{}'; the nearest is '{}', and fc-list shows all",
      family_, at(0).name);
}

}  // namespace twinbit::detail
