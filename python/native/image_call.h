// What the image operations share: layouts, Pillow's modes, and lists of images.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>

#include "operand.h"
#include "twinbit/image.h"

namespace twinbit::python {

/// How an image's samples are to be taken.
struct ImageTraits {
  Layout layout;
  bool lacks_alpha;  ///< Its mode says that all channels are alike, as in CMYK.
  bool is_indexed;   ///< Its samples are a palette's indices, or bits, and must not be mixed.

  bool operator==(const ImageTraits&) const = default;
};

struct ImageOperation {
  Use use;
  std::function<Shape(const Shape& image, Layout)> result_shape;
  std::function<void(const Placement&, ViewList images, ViewList results, const ImageTraits&)> run;
  /// If given, the result is an array of this type, even for a Pillow image.
  std::optional<Type> result_type;
};

/// The result for one image or batch, or a list of results for a list of images.
nb::object apply(const ImageOperation& operation, nb::handle images, nb::handle layout,
                 nb::handle out, nb::handle device);

/// `layout` if it is not None, or else the one that the image's library has for its rank.
Layout layout_of(const Operand& image, nb::handle layout);

/// An image's shape with other sides or channels.
Shape with_size(Shape shape, Layout layout, const Size& size);
Shape with_channels(Shape shape, Layout layout, int channels);

}  // namespace twinbit::python
