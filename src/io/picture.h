// Fitting an image to what a picture format can hold.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "twinbit/io.h"

namespace twinbit::detail {

using Warnings = std::vector<std::string>;

/// What one format can hold.
struct PictureRules {
  enum class Depth { bits8, bits16, any_type };
  enum class Gray { kept, kept_if_opaque, as_rgb, required };

  std::string_view name;
  int64_t max_side = 0;
  Depth depth = Depth::bits8;
  Gray gray = Gray::kept;
  bool has_alpha = false;
  int64_t max_profile_bytes = 0;
};

/// One picture, ready for an encoder.
struct Picture {
  AnyView pixels;  ///< (H, W, C), packed and in host memory.
  std::span<const uint8_t> profile;

  int64_t height() const { return pixels.shape()[0]; }
  int64_t width() const { return pixels.shape()[1]; }
  int channels() const { return static_cast<int>(pixels.shape()[2]); }
  bool is_gray() const { return channels() <= 2; }
  bool has_alpha() const { return channels() % 2 == 0; }
  int bits() const { return static_cast<int>(size_of(pixels.type())) * 8; }
  int64_t row_bytes() const { return width() * channels() * size_of(pixels.type()); }
  /// Not const only because C libraries do not ask for const.
  uint8_t* row(int64_t y) const {
    return static_cast<uint8_t*>(pixels.address()) + y * row_bytes();
  }
};

/// The one picture in `image` as (H, W, C), with no copy. Throws, naming `format`, if the image is
/// a batch or a volume of several, or does not fit its layout.
AnyView single_picture(const Image& image, std::string_view format);

/// Converts what `rules` cannot hold, with a warning where something is lost. Throws if no
/// conversion is fair. The result refers to `image`'s profile.
Picture fit_picture(const Image& image, const PictureRules& rules, Warnings& warnings);

}  // namespace twinbit::detail
