// From the caller's layouts to the (planes, H, W, C) stacks that plans work on.
#pragma once

#include "twinbit/image.h"

namespace twinbit::detail {

/// So that offsets within a row fit 32 bits.
inline constexpr int64_t kMaxImageSide = int64_t{1} << 26;

/// Throws if the shape does not fit the layout, or passes the limits.
Shape stack_shape(const char* operation, const Shape& shape, Layout layout);
/// The reverse. `like` says whether a single channel has an axis of its own under `hwc`.
Shape layout_shape(const Shape& stack, Layout layout, const Shape& like);

/// Checks the type and the shape.
AnyView as_stack(const char* operation, const AnyView& view, Layout layout);

/// The stack of `result`, which must have this type and this stack shape.
AnyView as_result_stack(const char* operation, const AnyView& result, Layout layout, Type type,
                        const Shape& stack);

/// Whether colours are to be weighted by a last channel.
bool has_alpha(const AnyView& stack, Alpha alpha);

}  // namespace twinbit::detail
