#include "capi/c_test.h"
#include "twinbit/image.h"

namespace twinbit::test {
namespace {

template <class T>
TwinbitImage image_of(const View<T>& view, int32_t type) {
  return sized<TwinbitImage>(
      {.pixels = view.data(),
       .row_bytes = view.strides()[0] * int64_t{sizeof(T)},
       .width = static_cast<int32_t>(view.shape()[1]),
       .height = static_cast<int32_t>(view.shape()[0]),
       .channels = static_cast<int32_t>(view.rank() > 2 ? view.shape()[2] : 1),
       .type = type});
}

/// The image's rows run backwards and have gaps. The result's have gaps, which must stay as they
/// are.
template <class T, class InC, class InCpp>
void expect_same(int32_t type, int64_t channels, const InC& in_c, const InCpp& in_cpp) {
  const View<T> image = counting<T>({23, 40, channels}).slice(1, 3, 34).flip(0);
  const AnyArray expected = in_cpp(image);
  Shape padded = expected.shape();
  padded[1] += 2;
  const Array<T> whole = filled<T>(padded, 99);
  const View<T> result = whole.slice(1, 2, padded[1]);
  const TwinbitImage from = image_of(image, type), to = image_of(result, type);
  EXPECT_OK(in_c(&from, &to));
  EXPECT_EQ(hash(result), hash(expected));
  const std::vector<T> gaps = values_of<T>(whole.slice(1, 0, 2));
  EXPECT_EQ(std::ranges::count(gaps, T{99}), std::ssize(gaps));
}

using CImages = DeviceTest;
TWINBIT_TEST_ON_EVERY_DEVICE(CImages);

TEST_P(CImages, GrayIsTheLibrarys) {
  const Held<TwinbitDevice> device = device_named(GetParam());
  for (const int channels : {3, 4}) {
    expect_same<uint8_t>(
        TWINBIT_UINT8, channels,
        [&](auto* from, auto* to) {
          return twinbit_image_gray(device.get(), from, to, TWINBIT_GRAY_BT709);
        },
        [](const AnyView& image) { return gray(image, {.weights = GrayWeights::bt709}); });
  }
}

template <class T>
void expect_same_blur(const TwinbitDevice* device, int32_t type, int channels,
                      const TwinbitBlurOptions& options, const BlurOptions& same) {
  expect_same<T>(
      type, channels,
      [&](auto* from, auto* to) { return twinbit_image_blur(device, from, to, &options); },
      [&](const AnyView& image) { return blur(image, same); });
}

TEST_P(CImages, BlurIsTheLibrarys) {
  const Held<TwinbitDevice> device = device_named(GetParam());
  expect_same_blur<uint16_t>(device.get(), TWINBIT_UINT16, 4,
                             sized<TwinbitBlurOptions>({.radius_x = 2,
                                                        .radius_y = 1,
                                                        .border = TWINBIT_BORDER_ZERO,
                                                        .alpha = TWINBIT_ALPHA_NONE}),
                             {.radius = {2, 1}, .border = Border::zero, .alpha = Alpha::none});
  expect_same_blur<int16_t>(device.get(), TWINBIT_INT16, 1,
                            sized<TwinbitBlurOptions>({.radius_y = 3}), {.radius = {0, 3}});
  expect_same_blur<float>(device.get(), TWINBIT_FLOAT32, 2,
                          sized<TwinbitBlurOptions>(
                              {.sigma_x = 1.5, .sigma_y = 0.7, .border = TWINBIT_BORDER_REPLICATE}),
                          {.sigma = {1.5, 0.7}, .border = Border::replicate});
}

TEST_P(CImages, ResizeIsTheLibrarysWithEachFilter) {
  const Held<TwinbitDevice> device = device_named(GetParam());
  for (const auto& filter : {std::pair{TWINBIT_FILTER_BICUBIC, Filter::bicubic},
                             {TWINBIT_FILTER_NEAREST, Filter::nearest},
                             {TWINBIT_FILTER_BOX, Filter::box},
                             {TWINBIT_FILTER_BILINEAR, Filter::bilinear},
                             {TWINBIT_FILTER_HAMMING, Filter::hamming},
                             {TWINBIT_FILTER_LANCZOS, Filter::lanczos},
                             {TWINBIT_FILTER_BSPLINE, Filter::bspline},
                             {TWINBIT_FILTER_MITCHELL, Filter::mitchell}}) {
    const auto options = sized<TwinbitResizeOptions>({.filter = filter.first});
    expect_same<uint8_t>(
        TWINBIT_UINT8, 4,
        [&](auto* from, auto* to) {
          return twinbit_image_resize(device.get(), from, to, &options);
        },
        [&](const AnyView& image) {
          return resize(image, {.width = 13, .height = 30, .filter = filter.second});
        });
  }
}

TEST(CImage, ThatIsUnsoundIsRefused) {
  const Array<uint16_t> from = counting<uint16_t>({4, 5, 3}), to = filled<uint16_t>({4, 5, 3}, 9);
  const TwinbitImage good = image_of<uint16_t>(from, TWINBIT_UINT16);
  const TwinbitImage result = image_of<uint16_t>(to, TWINBIT_UINT16);
  const auto resized = [&](auto field, auto value) {
    TwinbitImage image = good;
    image.*field = value;
    return twinbit_image_resize(nullptr, &image, &result, nullptr);
  };
  EXPECT_TRUE(says("`pixels` is null", resized(&TwinbitImage::pixels, nullptr)));
  EXPECT_TRUE(says("no multiple of 2", resized(&TwinbitImage::pixels, to.buffer()->data() + 1)));
  EXPECT_TRUE(says("overlap", resized(&TwinbitImage::pixels, to.data())));
  EXPECT_TRUE(says("28 bytes apart", resized(&TwinbitImage::row_bytes, 28)));
  EXPECT_TRUE(says("31 bytes apart", resized(&TwinbitImage::row_bytes, 31)));
  EXPECT_TRUE(says("bytes apart", resized(&TwinbitImage::row_bytes, PTRDIFF_MIN)));
  EXPECT_TRUE(says("-5 by 4", resized(&TwinbitImage::width, -5)));
  EXPECT_TRUE(says("5 channels", resized(&TwinbitImage::channels, 5)));
  EXPECT_TRUE(says("`type` is 4", resized(&TwinbitImage::type, 4)));
  EXPECT_TRUE(says("uint8", resized(&TwinbitImage::type, TWINBIT_UINT8)));
  const auto both = sized<TwinbitBlurOptions>({.sigma_x = 1, .radius_x = 1});
  EXPECT_TRUE(says("sigma", twinbit_image_blur(nullptr, &good, &result, &both)));
  EXPECT_EQ(values_of<uint16_t>(to), std::vector<uint16_t>(60, 9));

  EXPECT_OK(resized(&TwinbitImage::row_bytes, 0));
  EXPECT_EQ(hash(to), hash(from));
}

}  // namespace
}  // namespace twinbit::test
