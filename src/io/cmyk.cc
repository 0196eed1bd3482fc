#include "io/cmyk.h"

#include <lcms2.h>

#include <limits>
#include <type_traits>

#include "io/owned.h"
#include "io/samples.h"

namespace twinbit::detail {
namespace {

constexpr int kInks = 4;

// Returns false if the profile cannot be used.
bool convert_by_profile(const AnyView& inks, std::span<const uint8_t> profile, const AnyView& rgb) {
  // A context of our own keeps threads, and the host program's error handler, apart.
  const Owned<std::remove_pointer_t<cmsContext>, cmsDeleteContext> context(
      allocated(cmsCreateContext(nullptr, nullptr)));
  const Owned<void, cmsCloseProfile> source(
      cmsOpenProfileFromMemTHR(context.get(), profile.data(), profile.size()));
  if (!source || cmsGetColorSpace(source.get()) != cmsSigCmykData) return false;
  const Owned<void, cmsCloseProfile> srgb(allocated(cmsCreate_sRGBProfileTHR(context.get())));

  const auto storage = BYTES_SH(size_of(inks.type())) | EXTRA_SH(inks.shape()[2] - kInks);
  const Owned<void, cmsDeleteTransform> transform(cmsCreateTransformTHR(
      context.get(), source.get(), COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(kInks) | storage,
      srgb.get(), COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | storage, INTENT_PERCEPTUAL, 0));
  if (!transform) return false;
  for (int64_t y = 0; y < inks.shape()[0]; ++y) {
    cmsDoTransform(transform.get(), inks.select(0, y).address(), rgb.select(0, y).address(),
                   inks.shape()[1]);
  }
  return true;
}

// Each ink takes its share of the light that black leaves, as in Pillow.
template <class T>
void convert_plainly(const AnyView& inks, const AnyView& rgb) {
  constexpr uint32_t kFull = std::numeric_limits<T>::max();
  const int64_t channels = inks.shape()[2];
  const std::span<T> from = samples_of<T>(inks);
  T* to = samples_of<T>(rgb).data();
  for (size_t at = 0; at < from.size(); at += channels, to += channels - 1) {
    const uint32_t light = kFull - from[at + 3];
    for (int ink = 0; ink < 3; ++ink) {
      to[ink] = light - (from[at + ink] * light + kFull / 2) / kFull;
    }
  }
}

}  // namespace

void convert_cmyk_to_rgb(Image& image) {
  const AnyArray inks = image.pixels;
  const Shape& shape = inks.shape();
  const AnyArray rgb(inks.type(), {shape[0], shape[1], shape[2] - 1});
  const bool has_profile = !image.icc_profile.empty();
  if (!has_profile || !convert_by_profile(inks, image.icc_profile, rgb)) {
    if (has_profile) image.warnings.emplace_back("the CMYK profile is unusable, and was ignored");
    if (inks.type() == Type::uint8) {
      convert_plainly<uint8_t>(inks, rgb);
    } else {
      convert_plainly<uint16_t>(inks, rgb);
    }
  }
  if (shape[2] > kInks) copy(inks.select(2, kInks), rgb.select(2, 3));
  image.pixels = rgb;
  image.icc_profile.clear();
}

}  // namespace twinbit::detail
