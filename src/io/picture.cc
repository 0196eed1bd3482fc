#include "io/picture.h"

#include <algorithm>
#include <limits>

#include "core/fail.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

using Depth = PictureRules::Depth;
using Gray = PictureRules::Gray;

void check_fits(const AnyView& pixels, const PictureRules& rules) {
  const Shape& shape = pixels.shape();
  if (shape[2] > 4) {
    refuse("{} holds 1 to 4 channels, not {}; check the layout, or write .npy", rules.name,
           shape[2]);
  }
  if (rules.depth != Depth::any_type && pixels.type() != Type::uint8 &&
      pixels.type() != Type::uint16) {
    fail(ErrorKind::wrong_type, "{} cannot hold {} samples; write .tif or .npy", rules.name,
         name_of(pixels.type()));
  }
  if (std::max(shape[0], shape[1]) > rules.max_side) {
    refuse("{} holds at most {} pixels a side, not {}x{}; write {}", rules.name, rules.max_side,
           shape[1], shape[0], rules.max_side < kMaxSide ? ".png or .tif" : ".npy");
  }
  if (rules.gray == Gray::required && shape[2] > 2) {
    refuse("{} holds only gray; write .ppm, or make the image gray first", rules.name);
  }
}

template <class T>
AnyView laid_on_white(const Picture& picture) {
  constexpr uint32_t kFull = std::numeric_limits<T>::max();
  const int colors = picture.channels() - 1;
  Array<T> result({picture.height(), picture.width(), colors});
  const std::span<T> from = samples_of<T>(picture.pixels);
  T* to = result.data();
  for (size_t at = 0; at < from.size(); at += colors + 1) {
    const uint32_t alpha = from[at + colors];
    for (int color = 0; color < colors; ++color) {
      *to++ = (from[at + color] * alpha + kFull * (kFull - alpha) + kFull / 2) / kFull;
    }
  }
  return result;
}

AnyView rounded_to_8_bits(const AnyView& pixels) {
  Array<uint8_t> result(pixels.shape());
  std::ranges::transform(samples_of<uint16_t>(pixels), result.data(),
                         [](uint16_t sample) { return (sample + 128) / 257; });
  return result;
}

AnyView gray_as_rgb(const Picture& gray) {
  AnyArray result(gray.pixels.type(), {gray.height(), gray.width(), gray.channels() + 2});
  copy(gray.pixels.select(2, 0).add_axis(2, 3), result.slice(2, 0, 3));
  if (gray.has_alpha()) copy(gray.pixels.select(2, 1), result.select(2, 3));
  return result;
}

bool profile_describes(const Picture& picture) {
  constexpr size_t kColorSpaceOffset = 16;
  const std::string_view space = picture.is_gray() ? "GRAY" : "RGB ";
  return picture.profile.size() >= kColorSpaceOffset + space.size() &&
         std::ranges::equal(picture.profile.subspan(kColorSpaceOffset, space.size()), space);
}

}  // namespace

AnyView single_picture(const Image& image, std::string_view format) {
  AnyView view = image.pixels;
  const std::string shape = to_string(view.shape());
  if (view.empty()) refuse("the image {} has no pixels", shape);
  const Layout layout = image.layout;
  const bool is_batch = layout == Layout::nhwc || layout == Layout::nchw;
  const bool is_volume = layout == Layout::dhw;
  const int rank = view.rank() - (is_batch || is_volume ? 1 : 0);
  if (rank != 2 && (rank != 3 || is_volume)) {
    refuse("an array {} is no picture in its layout; check the layout, or write .npy", shape);
  }
  if (is_batch || is_volume) {
    if (view.shape()[0] > 1) {
      refuse("{} cannot hold a {} {}; write {}", format, is_batch ? "batch" : "volume", shape,
             is_batch ? ".npy" : ".nii, .nii.gz or .npy");
    }
    view = view.select(0, 0);
  }
  const bool is_planar = rank == 3 && (layout == Layout::chw || layout == Layout::nchw);
  return is_planar ? view.permute({1, 2, 0}) : with_channel_axis(view);
}

Picture fit_picture(const Image& image, const PictureRules& rules, Warnings& warnings) {
  const AnyView pixels = single_picture(image, rules.name);
  check_fits(pixels, rules);
  Picture picture{packed_on_host(pixels), image.icc_profile};
  if (!profile_describes(picture)) picture.profile = {};

  if (picture.has_alpha() && !rules.has_alpha) {
    picture.pixels =
        picture.bits() == 8 ? laid_on_white<uint8_t>(picture) : laid_on_white<uint16_t>(picture);
    warnings.push_back(fmt::format("{} has no alpha: the image was laid on white", rules.name));
  }
  if (picture.bits() == 16 && rules.depth == Depth::bits8) {
    picture.pixels = rounded_to_8_bits(picture.pixels);
    warnings.push_back(fmt::format("{} has 8 bits: 16-bit samples were rounded", rules.name));
  }
  if (picture.is_gray() &&
      (rules.gray == Gray::as_rgb || (rules.gray == Gray::kept_if_opaque && picture.has_alpha()))) {
    picture.pixels = gray_as_rgb(picture);
  }
  if (!picture.profile.empty() &&
      (std::ssize(picture.profile) > rules.max_profile_bytes || !profile_describes(picture))) {
    picture.profile = {};
    warnings.push_back(fmt::format("{} cannot hold the ICC profile: it was left out", rules.name));
  }
  return picture;
}

}  // namespace twinbit::detail
