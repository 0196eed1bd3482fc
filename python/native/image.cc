#include <nanobind/stl/string_view.h>

#include "arguments.h"
#include "image_call.h"
#include "image_options.h"
#include "modules.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using Name = std::string_view;

constexpr size_t kMostChannels = 4;

nb::object gray_of(nb::handle image, Name weights, nb::handle layout, nb::handle out,
                   nb::handle device) {
  const auto parsed = to_enum<GrayWeights>("weights", weights);
  const auto shape = [](const Shape& from, Layout axes) {
    return with_channels(from, axes, 2 - image_channels(from, axes) % 2);
  };
  const auto run = [&](const Placement& where, ViewList from, ViewList to, const ImageTraits& is) {
    gray(where, from, to, {parsed, is.layout});
  };
  return apply({Use::colors, shape, run}, image, layout, out, device);
}

nb::object blur_of(nb::handle image, nb::handle radius, nb::handle sigma, Name border,
                   Name rounding, Name alpha, nb::handle layout, nb::handle out,
                   nb::handle device) {
  const BlurOptions given = to_blur_options(radius, sigma, border, rounding, alpha);
  const auto shape = [](const Shape& from, Layout /*axes*/) { return from; };
  const auto run = [&](const Placement& where, ViewList from, ViewList to, const ImageTraits& is) {
    BlurOptions options = given;
    options.layout = is.layout;
    if (is.lacks_alpha) options.alpha = Alpha::none;
    blur(where, from, to, options);
  };
  return apply({Use::blur, shape, run}, image, layout, out, device);
}

nb::object resize_of(nb::handle image, nb::handle size, nb::handle filter, nb::handle width,
                     nb::handle height, nb::handle depth, nb::handle scale, nb::handle fit,
                     nb::handle short_side, nb::handle crop, Name alpha, nb::handle layout,
                     nb::handle out, nb::handle device) {
  const ResizeOptions given =
      to_resize_options(size, filter, width, height, depth, scale, fit, short_side, crop, alpha);
  const auto shape = [&](const Shape& from, Layout axes) {
    return with_size(from, axes, resize_geometry(image_size(from, axes), given).result);
  };
  const auto run = [&](const Placement& where, ViewList from, ViewList to, const ImageTraits& is) {
    ResizeOptions options = given;
    options.layout = is.layout;
    if (is.lacks_alpha) options.alpha = Alpha::none;
    if (is.is_indexed) options.filter = Filter::nearest;
    resize(where, from, to, options);
  };
  return apply({Use::resize, shape, run}, image, layout, out, device);
}

nb::object convert_of(nb::handle image, Name mode, nb::handle layout, nb::handle out,
                      nb::handle device) {
  const Mode parsed = mode == "L"     ? Mode::gray
                      : mode == "RGB" ? Mode::rgb
                                      : to_enum<Mode>("mode", mode);
  const auto shape = [&](const Shape& from, Layout axes) {
    return with_channels(from, axes, parsed == Mode::rgb ? 3 : 1);
  };
  const auto run = [&](const Placement& where, ViewList from, ViewList to, const ImageTraits& is) {
    convert(where, from, to, {parsed, is.layout});
  };
  return apply({Use::colors, shape, run}, image, layout, out, device);
}

Shape with_channels_first(const Shape& from, Layout layout) {
  const int channels = image_channels(from, layout);
  if (layout == Layout::hwc) return {channels, from[0], from[1]};
  if (layout == Layout::nhwc) return {from[0], channels, from[1], from[2]};
  return from;
}

nb::object normalize_of(nb::handle image, nb::handle mean, nb::handle deviation, nb::handle layout,
                        nb::handle out, nb::handle device) {
  const NormalizeOptions given{to_numbers<float>("mean", mean, kMostChannels),
                               to_numbers<float>("std", deviation, kMostChannels)};
  const auto run = [&](const Placement& where, ViewList from, ViewList to, const ImageTraits& is) {
    normalize(where, from, to, {given.means, given.deviations, is.layout});
  };
  return apply({Use::normalize, with_channels_first, run, Type::float32}, image, layout, out,
               device);
}

}  // namespace

#define IMAGE_ARGUMENTS \
  "layout: Layout | None = None, out: typing.Any = None, device: Device = None)"

void bind_image(nb::module_& module) {
  module.def("gray", gray_of, "image"_a.none(), nb::kw_only(), "weights"_a = "bt601",
             optional("layout"), optional("out"), optional("device"),
             nb::sig("def gray(image: Images, *, weights: Weights = 'bt601', " IMAGE_ARGUMENTS
                     " -> Images"),
             R"(RGB to gray, and RGBA to gray and alpha. Gray input is copied.

The weights 'bt601' give Pillow's "L", and 'bt709' are those of HD video.

>>> twinbit.gray(np.array([[[255, 0, 0], [0, 255, 0]]], np.uint8))
array([[ 76, 150]], dtype=uint8))");

  module.def("blur", blur_of, "image"_a.none(), optional("radius"), nb::kw_only(),
             optional("sigma"), "border"_a = "valid", "rounding"_a = "nearest",
             "alpha"_a = "straight", optional("layout"), optional("out"), optional("device"),
             nb::sig("def blur(image: Images, radius: int | Sides | None = None, *, "
                     "sigma: Numbers | None = None, border: Border = 'valid', "
                     "rounding: Rounding = 'nearest', alpha: Alpha = 'straight', " IMAGE_ARGUMENTS
                     " -> Images"),
             R"(A box blur of 2 * radius + 1 samples, or a Gaussian of sigma.

Either is one number, or (x, y), or (x, y, z) for a volume, whose layout is 'dhw'.
At the border 'valid' averages what is inside, 'zero' pads, and 'replicate' repeats.
The last of 2 or 4 channels is opacity, which weights the colours, unless alpha is 'none'.

>>> twinbit.blur(np.array([[0, 0, 90, 0, 0]], np.uint8), radius=1)
array([[ 0, 30, 30, 30,  0]], dtype=uint8))");

  module.def("resize", resize_of, "image"_a.none(), optional("size"), "filter"_a = "bicubic",
             nb::kw_only(), optional("width"), optional("height"), optional("depth"),
             optional("scale"), optional("fit"), optional("short_side"), optional("crop"),
             "alpha"_a = "straight", optional("layout"), optional("out"), optional("device"),
             nb::sig("def resize(image: Images, size: Sides | None = None, "
                     "filter: Filter = 'bicubic', *, width: int | None = None, "
                     "height: int | None = None, depth: int | None = None, "
                     "scale: float | None = None, fit: Sides | None = None, "
                     "short_side: int | None = None, crop: Sides | None = None, "
                     "alpha: Alpha = 'straight', " IMAGE_ARGUMENTS " -> Images"),
             R"(Resamples with antialiasing. uint8 results equal Pillow's byte for byte.

Give one of: size, as (width, height) or (width, height, depth); one side, which keeps the
proportions; scale; fit, a size to shrink into; or short_side, as in torchvision.
crop keeps only that (width, height) from the centre of the result.

>>> twinbit.resize(np.zeros((1080, 1920, 3), np.uint8), (640, 360)).shape
(360, 640, 3)
>>> twinbit.resize(np.zeros((375, 500), np.uint8), short_side=256, crop=(224, 224)).shape
(224, 224))");

  module.def(
      "convert", convert_of, "image"_a.none(), "mode"_a = "rgb", nb::kw_only(), optional("layout"),
      optional("out"), optional("device"),
      nb::sig("def convert(image: Images, mode: Mode = 'rgb', *, " IMAGE_ARGUMENTS " -> Images"),
      R"(To 3 channels ('rgb') or 1 ('gray'), as Pillow's convert. Alpha is dropped.

>>> twinbit.convert(np.array([[7]], np.uint8), "rgb")
array([[[7, 7, 7]]], dtype=uint8))");

  module.def("normalize", normalize_of, "image"_a.none(), "mean"_a = 0.0, "std"_a = 1.0,
             nb::kw_only(), optional("layout"), optional("out"), optional("device"),
             nb::sig("def normalize(image: typing.Any, mean: Numbers = 0.0, std: Numbers = 1.0, "
                     "*, " IMAGE_ARGUMENTS " -> typing.Any"),
             R"((sample / full scale - mean) / std in float32, with the channels first.

It equals torchvision's ToTensor and Normalize. Full scale is 255 for uint8, 65535 for
uint16, and otherwise 1. A Pillow image gives a NumPy array.

>>> photo = np.zeros((224, 224, 3), np.uint8)
>>> twinbit.normalize(photo, twinbit.IMAGENET_MEAN, twinbit.IMAGENET_STD).shape
(3, 224, 224))");
}

}  // namespace twinbit::python
