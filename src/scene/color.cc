#include "scene/color.h"

#include <charconv>

#include "core/portable_math.h"

namespace twinbit::detail::scene {
namespace {

float linear_from_srgb(uint8_t level) {
  const double encoded = level / 255.;
  if (encoded <= 0.04045) return static_cast<float>(encoded / 12.92);
  return static_cast<float>(portable::exp(2.4 * portable::log((encoded + 0.055) / 1.055)));
}

}  // namespace

std::optional<Color> parse_color(std::string_view text) {
  if (text.size() != 7 || text[0] != '#') return std::nullopt;
  Color color;
  for (size_t channel = 0; channel < color.size(); ++channel) {
    const char* const digits = &text[1 + 2 * channel];
    uint8_t level = 0;
    if (std::from_chars(digits, digits + 2, level, 16).ptr != digits + 2) return std::nullopt;
    color[channel] = linear_from_srgb(level);
  }
  return color;
}

}  // namespace twinbit::detail::scene
