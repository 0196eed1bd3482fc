// Gray, blur and resize, for images, batches of images, and volumes.
//
//     Array<uint8_t> small = resize(photo, {.width = 640});
//     blur(stream, photo, blurred, {.sigma = 2.0});
//
// Samples are uint8, uint16, int16 or float32. An image has 1 to 4 channels and any strides.
// docs/images.md states the arithmetic, which is the same on every device.
//
// Each operation has two forms. One returns a packed array on the input's device. The other takes
// the placement first and writes into views that must not overlap the inputs: one view, or a list
// of any mix of sizes, which a GPU does in one launch. In a steady loop it allocates nothing.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "twinbit/array.h"
#include "twinbit/names.h"

namespace twinbit {

/// What an array's axes mean: n images, d depth, h height, w width, c channels.
enum class Layout {
  hwc,  ///< (H, W, C), or (H, W) for one channel.
  chw,
  nhwc,
  nchw,
  dhw,  ///< A volume: blur and resize work in all three axes.
};

/// What the last of 2 or 4 channels is. int16 images have no alpha.
enum class Alpha {
  straight,  ///< Opacity. Colours are weighted by it, so hidden colours do not bleed.
  none,      ///< Data like the other channels. Right for premultiplied alpha too.
};

/// The sides of an image or a volume. An image's depth is 0.
struct Size {
  int64_t width = 0;
  int64_t height = 0;
  int64_t depth = 0;

  bool operator==(const Size&) const = default;
};

/// One value for every axis, or one for each in the order x, y, z.
template <class T>
struct PerAxis {
  PerAxis() = default;
  PerAxis(T all) : x(all), y(all), z(all), given(1) {}
  PerAxis(T along_x, T along_y) : x(along_x), y(along_y), given(2) {}
  PerAxis(T along_x, T along_y, T along_z) : x(along_x), y(along_y), z(along_z), given(3) {}

  T x{};
  T y{};
  T z{};
  int given = 0;  ///< How many values were written.
};

/// The sides of an array in `layout`. Throws if the shape does not fit the layout.
Size image_size(const Shape& shape, Layout layout = Layout::hwc);
int image_channels(const Shape& shape, Layout layout = Layout::hwc);

// Gray

enum class GrayWeights {
  bt601,     ///< As Pillow's "L".
  bt709,     ///< For HD video and sRGB primaries.
  textbook,  ///< R*3/10 + G*6/10 + B/10, each term truncated.
};

struct GrayOptions {
  GrayWeights weights = GrayWeights::bt601;
  Layout layout = Layout::hwc;
};

/// RGB to gray, and RGBA to gray and alpha. Gray input is copied. (H, W, 3) gives (H, W).
AnyArray gray(const AnyView& image, const GrayOptions& options = {}, const Placement& where = {});
void gray(const Placement& where, ViewList images, ViewList results,
          const GrayOptions& options = {});

// Blur

/// What a blur takes to lie outside the image.
enum class Border {
  valid,      ///< Nothing: it averages the samples that are inside.
  zero,       ///< Zeros.
  replicate,  ///< The nearest sample.
};

enum class Rounding {
  nearest,  ///< Halves go up.
  down,     ///< Only for a box blur of integers.
};

/// Give `radius` or `sigma`.
struct BlurOptions {
  static constexpr int kMaxRadius = 32767;
  static constexpr int kMaxSigma = 1000;

  PerAxis<int> radius;    ///< A box of 2 * radius + 1 samples.
  PerAxis<double> sigma;  ///< A Gaussian, cut at 4 sigma.
  Border border = Border::valid;
  Rounding rounding = Rounding::nearest;
  Layout layout = Layout::hwc;
  Alpha alpha = Alpha::straight;
};

AnyArray blur(const AnyView& image, const BlurOptions& options, const Placement& where = {});
void blur(const Placement& where, ViewList images, ViewList results, const BlurOptions& options);

// Resize

enum class Filter { nearest, box, bilinear, hamming, bicubic, lanczos, bspline, mitchell };

/// Give the size in one way: by sides, `scale`, `fit` or `short_side`. A side that follows from
/// another keeps the proportions, is rounded half up, and is at least 1.
struct ResizeOptions {
  int64_t width = 0;  ///< One side, or all of them.
  int64_t height = 0;
  int64_t depth = 0;
  double scale = 0;
  Size fit;                ///< The largest size within this one. It never enlarges.
  int64_t short_side = 0;  ///< The other sides are truncated, as in torchvision.
  Size crop;               ///< Keeps only this much, from the centre of the resized image.
  Filter filter = Filter::bicubic;
  Layout layout = Layout::hwc;
  Alpha alpha = Alpha::straight;
};

/// Where a resize puts its result.
struct ResizeGeometry {
  Size resized;     ///< Before the crop.
  Size crop_start;  ///< The first sample that the crop keeps along each axis.
  Size result;
};

ResizeGeometry resize_geometry(const Size& input, const ResizeOptions& options);

/// uint8 results equal Pillow's byte for byte.
AnyArray resize(const AnyView& image, const ResizeOptions& options, const Placement& where = {});
/// If `options` gives no size, each result's own shape does.
void resize(const Placement& where, ViewList images, ViewList results,
            const ResizeOptions& options = {});

// Preparing a network's input

enum class Mode { gray, rgb };

struct ConvertOptions {
  Mode mode = Mode::rgb;
  Layout layout = Layout::hwc;
};

/// To 1 or 3 channels, as Pillow's `convert`: alpha is dropped, and gray is by `bt601`.
AnyArray convert(const AnyView& image, const ConvertOptions& options, const Placement& where = {});
void convert(const Placement& where, ViewList images, ViewList results,
             const ConvertOptions& options);

struct NormalizeOptions {
  std::vector<float> means;       ///< One for all channels, or one for each.
  std::vector<float> deviations;  ///< Likewise.
  Layout layout = Layout::hwc;    ///< Of the input.

  static NormalizeOptions imagenet(Layout layout = Layout::hwc);
};

/// (sample / full scale - mean) / deviation in float32, as torchvision's `ToTensor` and
/// `Normalize`. Full scale is 255 for uint8, 65535 for uint16, and otherwise 1. The result has its
/// channels first: (C, H, W) or (N, C, H, W). A volume keeps its shape.
AnyArray normalize(const AnyView& image, const NormalizeOptions& options,
                   const Placement& where = {});
void normalize(const Placement& where, ViewList images, ViewList results,
               const NormalizeOptions& options);

std::span<const std::string_view> names_of(Layout);
std::span<const std::string_view> names_of(Alpha);
std::span<const std::string_view> names_of(GrayWeights);
std::span<const std::string_view> names_of(Border);
std::span<const std::string_view> names_of(Rounding);
std::span<const std::string_view> names_of(Filter);
std::span<const std::string_view> names_of(Mode);

}  // namespace twinbit
