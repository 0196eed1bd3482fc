// The image operations as work to be timed. Inputs are (H, W, 3), or volumes in `Layout::dhw`.
#pragma once

#include <string>

#include "timing/measure.h"
#include "twinbit/image.h"

namespace twinbit::cli {

inline Work gray_work(const std::string& name, const AnyArray& photo) {
  return {name, photo, photo.shape().without_axis(2),
          [](const Stream& stream, const AnyView& input, const AnyView& output) {
            gray(stream, input, output);
          }};
}

inline Work blur_work(const std::string& name, const AnyArray& image, const BlurOptions& options) {
  return {name, image, image.shape(),
          [options](const Stream& stream, const AnyView& input, const AnyView& output) {
            blur(stream, input, output, options);
          }};
}

inline Work resize_work(const std::string& name, const AnyArray& photo, const Size& size,
                        Filter filter) {
  return {name,
          photo,
          {size.height, size.width, 3},
          [filter](const Stream& stream, const AnyView& input, const AnyView& output) {
            resize(stream, input, output, {.filter = filter});
          }};
}

}  // namespace twinbit::cli
