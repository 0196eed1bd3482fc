#include <cmath>

#include "image/batch.h"
#include "image/paths.h"
#include "image/plans.h"

namespace twinbit {

using namespace detail;

namespace {

Layout channels_first(Layout layout) {
  if (layout == Layout::hwc) return Layout::chw;
  return layout == Layout::nhwc ? Layout::nchw : layout;
}

float value_for(const std::vector<float>& values, const char* what, int channel, int channels) {
  if (values.size() != 1 && std::ssize(values) != channels) {
    refuse("normalize: the image has {} channel{}, but {} {} were given; convert its mode first",
           channels, channels == 1 ? "" : "s", values.size(), what);
  }
  const float value = values[values.size() == 1 ? 0 : channel];
  if (!std::isfinite(value)) refuse("normalize: the {} must be finite, not {}", what, value);
  return settle(value);
}

ChannelScales scales_of(const NormalizeOptions& options, int channels) {
  ChannelScales scales{};
  for (int channel = 0; channel < channels; ++channel) {
    scales.means[channel] = value_for(options.means, "means", channel, channels);
    scales.deviations[channel] = value_for(options.deviations, "deviations", channel, channels);
    if (scales.deviations[channel] == 0) refuse("normalize: a deviation cannot be 0");
  }
  return scales;
}

}  // namespace

NormalizeOptions NormalizeOptions::imagenet(Layout layout) {
  return {{0.485f, 0.456f, 0.406f}, {0.229f, 0.224f, 0.225f}, layout};
}

void normalize(const Placement& where, ViewList images, ViewList results,
               const NormalizeOptions& options) {
  require_pairs("normalize", images, results);
  Batch<NormalizePlan> batch(images.size());
  for (size_t index = 0; index < images.size(); ++index) {
    const AnyView input = as_stack("normalize", images[index], options.layout);
    batch.add({input.shape(), scales_of(options, static_cast<int>(input.shape()[3]))}, input,
              as_result_stack("normalize", results[index], channels_first(options.layout),
                              Type::float32, input.shape()));
  }
  batch.run("normalize", where, kNormalizePaths);
}

AnyArray normalize(const AnyView& image, const NormalizeOptions& options, const Placement& where) {
  const Shape stack = stack_shape("normalize", image.shape(), options.layout);
  AnyArray result(Type::float32, layout_shape(stack, channels_first(options.layout), {}),
                  image.device());
  normalize(where, image, result, options);
  return result;
}

}  // namespace twinbit
