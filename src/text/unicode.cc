#include "text/unicode.h"

#include <fribidi.h>
#include <hb.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/fail.h"

namespace twinbit::detail {

// HarfBuzz and FriBidi pass over what is malformed, and do not say where it was.
std::u32string decode_utf8(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  std::u32string characters;
  for (size_t at = 0; at < text.size();) {
    const auto lead = static_cast<uint8_t>(text[at]);
    const int ones = std::countl_one(lead);
    const size_t length = std::max(ones, 1);
    bool is_sound = ones != 1 && ones <= 4 && at + length <= text.size();
    char32_t character = lead & (0x7f >> ones);
    for (size_t next = 1; is_sound && next < length; ++next) {
      is_sound = (text[at + next] & 0xc0) == 0x80;
      character = character << 6 | (text[at + next] & 0x3f);
    }
    const bool is_surrogate = character >= 0xd800 && character <= 0xdfff;
    if (!is_sound || is_surrogate || character < kLeastOfLength[length] || character > 0x10ffff)
      refuse("the text is not UTF-8: byte {} is {:#04x}", at + 1, lead);
    characters.push_back(character);
    at += length;
  }
  return characters;
}

std::string describe(char32_t character) {
  const FriBidiChar code = character;
  std::string number = fmt::format("U+{:04X}", code);
  const hb_unicode_general_category_t category =
      hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
  if (category <= HB_UNICODE_GENERAL_CATEGORY_SURROGATE ||
      category >= HB_UNICODE_GENERAL_CATEGORY_LINE_SEPARATOR)
    return number;
  std::array<char, 8> shown{};
  fribidi_unicode_to_charset(FRIBIDI_CHAR_SET_UTF8, &code, 1, shown.data());
  return fmt::format("'{}' ({})", shown.data(), number);
}

}  // namespace twinbit::detail
