#pragma once

#include <string>
#include <string_view>

namespace twinbit::detail {

/// Refuses what is not UTF-8, with the place.
std::u32string decode_utf8(std::string_view text);

/// As in "'세' (U+C138)". One that cannot be shown has only its number.
std::string describe(char32_t character);

}  // namespace twinbit::detail
