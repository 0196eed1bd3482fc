#pragma once

#include <functional>
#include <optional>

#include "files/working_type.h"
#include "twinbit/io.h"

namespace twinbit::cli {

/// An image on its way through a command's steps, in memory or in files.
struct Workpiece {
  AnyView pixels;
  Layout layout = Layout::hwc;
  std::optional<ScanHeader> scan;
  MakeArray make_array;

  Size size() const { return image_size(pixels.shape(), layout); }
  int channels() const { return image_channels(pixels.shape(), layout); }

  /// The shape that a resize gives.
  Shape shape_at(const Size& size) const;
  /// The shape that `gray` and `convert` give.
  Shape shape_with(int channels) const;
  /// The shape that `normalize` gives.
  Shape shape_with_channels_first() const;

  /// Has `step(pixels, result)` fill a new array, which becomes the pixels.
  template <class Step>
  void advance(Type type, const Shape& shape, const Step& step) {
    const AnyView result = make_array(type, shape);
    step(pixels, result);
    pixels = result;
  }
};

/// Changes a workpiece whose pixels have an image type.
using Operation = std::function<void(Workpiece&, const Placement&)>;

}  // namespace twinbit::cli
