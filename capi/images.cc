#include <cstdlib>

#include "arguments.h"
#include "boundary.h"
#include "device.h"
#include "twinbit/image.h"

using namespace twinbit;
using namespace twinbit::capi;

namespace {

/// `Pixels` is void, or const void for an image that is only read.
template <class Pixels>
AnyView view_of(const TwinbitImage* given, const char* name) {
  const TwinbitImage image = read(given, name);
  const Type type =
      choice_of(image.type, "type", Type::uint8, Type::uint16, Type::int16, Type::float32);
  if (image.width < 1 || image.height < 1 || image.channels < 1 || image.channels > 4) {
    refuse("`{}` is {} by {} with {} channels; the sides must be 1 or more, with 1 to 4 channels",
           name, image.width, image.height, image.channels);
  }
  const int64_t sample = size_of(type);
  const int64_t packed = sample * image.width * image.channels;
  const int64_t row = image.row_bytes == 0 ? packed : image.row_bytes;
  if (row < -INT32_MAX || row > INT32_MAX || std::abs(row) < packed || row % sample != 0) {
    refuse("the rows of `{}` are {} bytes apart; that must be a multiple of {}, from {} to {}",
           name, row, sample, packed, INT32_MAX);
  }
  check_array(image.pixels, 1, sample, "pixels");
  const AnyView view = AnyView::adopt(static_cast<Pixels*>(image.pixels), type,
                                      {image.height, image.width, image.channels},
                                      {.strides = Strides{row / sample, image.channels, 1}});
  return image.channels == 1 ? view.select(2, 0) : view;
}

struct Views {
  Views(const TwinbitImage* given, const TwinbitImage* made)
      : image(view_of<const void>(given, "image")), result(view_of<void>(made, "result")) {}

  AnyView image, result;
};

Alpha alpha_of(int32_t constant) {
  return choice_of(constant, "alpha", Alpha::straight, Alpha::none);
}

}  // namespace

TwinbitStatus twinbit_image_gray(const TwinbitDevice* device, const TwinbitImage* image,
                                 const TwinbitImage* result, int32_t weights) {
  return guarded([&] {
    const Views views(image, result);
    gray(placement_of(device), views.image, views.result,
         {.weights = choice_of(weights, "weights", GrayWeights::bt601, GrayWeights::bt709)});
  });
}

TwinbitStatus twinbit_image_blur(const TwinbitDevice* device, const TwinbitImage* image,
                                 const TwinbitImage* result, const TwinbitBlurOptions* options) {
  return guarded([&] {
    const Views views(image, result);
    const TwinbitBlurOptions given = read_or_zero(options, "options");
    BlurOptions ours{
        .border = choice_of(given.border, "border", Border::valid, Border::zero, Border::replicate),
        .alpha = alpha_of(given.alpha)};
    const bool is_gaussian = given.sigma_x != 0 || given.sigma_y != 0;
    if (is_gaussian) ours.sigma = {given.sigma_x, given.sigma_y};
    if (!is_gaussian || given.radius_x != 0 || given.radius_y != 0)
      ours.radius = {given.radius_x, given.radius_y};
    blur(placement_of(device), views.image, views.result, ours);
  });
}

TwinbitStatus twinbit_image_resize(const TwinbitDevice* device, const TwinbitImage* image,
                                   const TwinbitImage* result,
                                   const TwinbitResizeOptions* options) {
  return guarded([&] {
    const Views views(image, result);
    const TwinbitResizeOptions given = read_or_zero(options, "options");
    const Filter filter = choice_of(given.filter, "filter", Filter::bicubic, Filter::nearest,
                                    Filter::box, Filter::bilinear, Filter::hamming, Filter::lanczos,
                                    Filter::bspline, Filter::mitchell);
    resize(placement_of(device), views.image, views.result,
           {.filter = filter, .alpha = alpha_of(given.alpha)});
  });
}
