#include "image/layout.h"

#include <algorithm>
#include <array>

#include "core/fail.h"

namespace twinbit {
namespace detail {
namespace {

constexpr int kAbsent = -1;

// Which axis of the caller's array is the planes, the rows, the columns and the channels.
std::array<int, 4> axes_of(Layout layout, int rank) {
  switch (layout) {
    case Layout::chw:
      return {kAbsent, 1, 2, 0};
    case Layout::nhwc:
      return {0, 1, 2, 3};
    case Layout::nchw:
      return {0, 2, 3, 1};
    case Layout::dhw:
      return {0, 1, 2, kAbsent};
    case Layout::hwc:
      break;
  }
  return {kAbsent, 0, 1, rank == 2 ? kAbsent : 2};
}

}  // namespace

Shape stack_shape(const char* operation, const Shape& shape, Layout layout) {
  const std::array<int, 4> axes = axes_of(layout, shape.rank());
  const int rank = std::ranges::max(axes) + 1;
  if (shape.rank() != rank) {
    refuse("{}: the layout {} has {} axes, but the array is {}", operation, name_of(layout),
           layout == Layout::hwc ? "2 or 3" : std::to_string(rank), to_string(shape));
  }
  Shape stack{1, 1, 1, 1};
  for (int role = 0; role < 4; ++role) {
    if (axes[role] != kAbsent) stack[role] = shape[axes[role]];
  }
  if (stack[3] < 1 || stack[3] > 4) {
    refuse(
        "{}: an image has 1 to 4 channels, but {} in the layout {} has {}; give another layout "
        "(chw for planes, dhw for a volume)",
        operation, to_string(shape), name_of(layout), stack[3]);
  }
  if (stack[1] < 1 || stack[2] < 1 || (layout == Layout::dhw && stack[0] < 1)) {
    refuse("{}: the image {} has no samples", operation, to_string(shape));
  }
  if (std::ranges::max(stack) > kMaxImageSide) {
    refuse("{}: a side may be up to {}, but the array is {}", operation, kMaxImageSide,
           to_string(shape));
  }
  return stack;
}

Shape layout_shape(const Shape& stack, Layout layout, const Shape& like) {
  const std::array<int, 4> axes = axes_of(layout, stack[3] == 1 ? like.rank() : 3);
  Shape shape;
  for (int axis = 0; axis <= std::ranges::max(axes); ++axis) {
    shape = shape.with_axis(axis,
                            stack[static_cast<int>(std::ranges::find(axes, axis) - axes.begin())]);
  }
  return shape;
}

AnyView as_stack(const char* operation, const AnyView& view, Layout layout) {
  constexpr std::array kTypes = {Type::uint8, Type::uint16, Type::int16, Type::float32};
  if (std::ranges::find(kTypes, view.type()) == kTypes.end()) {
    fail(ErrorKind::wrong_type, "{}: samples are uint8, uint16, int16 or float32, not {}",
         operation, name_of(view.type()));
  }
  stack_shape(operation, view.shape(), layout);
  AnyView padded = view;
  Shape order;
  for (const int axis : axes_of(layout, view.rank())) {
    order = order.with_axis(order.rank(), axis == kAbsent ? padded.rank() : axis);
    if (axis == kAbsent) padded = padded.add_axis(padded.rank());
  }
  return padded.permute(order);
}

AnyView as_result_stack(const char* operation, const AnyView& result, Layout layout, Type type,
                        const Shape& stack) {
  if (result.type() != type) {
    fail(ErrorKind::wrong_type, "{}: the result must be {}, not {}", operation, name_of(type),
         name_of(result.type()));
  }
  const Shape shape = layout_shape(stack, layout, result.shape());
  if (result.shape() != shape) {
    refuse("{}: the result must be {}, not {}", operation, to_string(shape),
           to_string(result.shape()));
  }
  return as_stack(operation, result, layout);
}

bool has_alpha(const AnyView& stack, Alpha alpha) {
  return alpha == Alpha::straight && stack.shape()[3] % 2 == 0 && stack.type() != Type::int16;
}

}  // namespace detail

Size image_size(const Shape& shape, Layout layout) {
  const Shape stack = detail::stack_shape("image", shape, layout);
  return {stack[2], stack[1], layout == Layout::dhw ? stack[0] : 0};
}

int image_channels(const Shape& shape, Layout layout) {
  return static_cast<int>(detail::stack_shape("image", shape, layout)[3]);
}

}  // namespace twinbit
