#include "files/workpiece.h"

namespace twinbit::cli {
namespace {

// A layout's name has a letter for each axis, in their order. (H, W) ends early.
Shape with_side(Shape shape, Layout layout, char letter, int64_t side) {
  const size_t axis = name_of(layout).find(letter);
  if (axis < static_cast<size_t>(shape.rank())) shape[static_cast<int>(axis)] = side;
  return shape;
}

}  // namespace

Shape Workpiece::shape_at(const Size& size) const {
  const Shape wide = with_side(pixels.shape(), layout, 'w', size.width);
  return with_side(with_side(wide, layout, 'h', size.height), layout, 'd', size.depth);
}

Shape Workpiece::shape_with(int channels) const {
  const Shape& shape = pixels.shape();
  if (channels == this->channels()) return shape;
  if (layout != Layout::hwc) return with_side(shape, layout, 'c', channels);
  return channels == 1 ? Shape{shape[0], shape[1]} : Shape{shape[0], shape[1], channels};
}

Shape Workpiece::shape_with_channels_first() const {
  const Size sides = size();
  if (layout == Layout::hwc) return {channels(), sides.height, sides.width};
  if (layout == Layout::nhwc) return {pixels.shape()[0], channels(), sides.height, sides.width};
  return pixels.shape();
}

}  // namespace twinbit::cli
