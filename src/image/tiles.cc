#include "twinbit/tiles.h"

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/run.h"
#include "image/layout.h"
#include "image/tiling.h"

namespace twinbit {

using namespace detail;

namespace {

constexpr int kChannels = 3;  // Of a stack's axes.

// A view of that type and shape whose elements are all one.
AnyView stand_in(Type type, const Shape& shape) {
  static constexpr int64_t kElement = 0;
  Strides none = shape;
  for (int axis = 0; axis < shape.rank(); ++axis) none[axis] = 0;
  return AnyView::adopt(&kElement, type, shape, {.strides = none});
}

bool lies_within(const Tile& tile, const Shape& shape) {
  if (tile.begin.rank() != shape.rank() || tile.end.rank() != shape.rank()) return false;
  for (int axis = 0; axis < shape.rank(); ++axis) {
    if (tile.begin[axis] < 0 || tile.begin[axis] > tile.end[axis] || tile.end[axis] > shape[axis])
      return false;
  }
  return true;
}

std::string described(const Tile& tile) {
  return fmt::format("the tile from {} to {}", to_string(tile.begin), to_string(tile.end));
}

// For each axis of an array in `layout`, the axis of its stack.
Shape roles_in(Layout layout) {
  return layout_shape({0, 1, 2, kChannels}, layout, {});
}

Spans spans_of(const Tiling& tiling, const Tile& tile) {
  const Shape whole = tiling.result_shape();
  if (!lies_within(tile, whole)) {
    refuse("{}: {} is not within the result, {}", tiling.operation, described(tile),
           to_string(whole));
  }
  if (tile.shape().count() == 0) refuse("{}: {} is empty", tiling.operation, described(tile));
  const Shape roles = roles_in(tiling.layout);
  Spans spans = {Range{0, 1}};
  for (int axis = 0; axis < whole.rank(); ++axis) {
    const Range range{tile.begin[axis], tile.end[axis]};
    if (roles[axis] != kChannels) {
      spans[roles[axis]] = range;
    } else if (range.size() != whole[axis]) {
      refuse("{}: {} must have all {} channels", tiling.operation, described(tile), whole[axis]);
    }
  }
  return spans;
}

// Neither end of the need ever moves back, so two samples' plans tell it for a tile of any size.
Spans needs_by_corners(const Tiling& tiling, const Spans& outputs) {
  const StandardFloatMode float_mode;
  Spans first;
  Spans last;
  for (size_t axis = 0; axis < outputs.size(); ++axis) {
    first[axis] = {outputs[axis].begin, outputs[axis].begin + 1};
    last[axis] = {outputs[axis].end - 1, outputs[axis].end};
  }
  Spans inputs = tiling.needs(first);
  const Spans of_last = tiling.needs(last);
  for (size_t axis = 0; axis < inputs.size(); ++axis) inputs[axis].end = of_last[axis].end;
  return inputs;
}

}  // namespace

namespace detail {

Tiling::Tiling(const char* name, const AnyView& input, Layout input_layout)
    : operation(name),
      layout(input_layout),
      input_shape(input.shape()),
      stack(as_stack(name, input, input_layout)) {}

Spans needs_of(const FilterPlan& plan, const Range& planes) {
  const Extent extent = plan.extent();
  const Region region = plan.needs(0, {plan.z ? Range{0, extent[0]} : planes, Range{0, extent[1]}});
  return {region[0], region[1], plan.x->needs({0, plan.x->size()})};
}

FilterPlan from_its_window(FilterPlan plan) {
  plan.x = from_its_window(plan.x);
  plan.y = from_its_window(plan.y);
  if (plan.z) plan.z = from_its_window(plan.z);
  return plan;
}

}  // namespace detail

Shape Tile::shape() const {
  Shape sizes = end;
  for (int axis = 0; axis < sizes.rank(); ++axis) sizes[axis] -= begin[axis];
  return sizes;
}

AnyView crop(const AnyView& view, const Tile& tile) {
  if (!lies_within(tile, view.shape()))
    refuse("crop: {} is not within {}", described(tile), to_string(view.shape()));
  AnyView part = view;
  for (int axis = 0; axis < view.rank(); ++axis)
    part = part.slice(axis, tile.begin[axis], tile.end[axis]);
  return part;
}

TiledOperation::TiledOperation(Type type, const Shape& input, const GrayOptions& options)
    : tiling_(tiling_of(stand_in(type, input), options)) {}

TiledOperation::TiledOperation(Type type, const Shape& input, const BlurOptions& options)
    : tiling_(tiling_of(stand_in(type, input), options)) {}

TiledOperation::TiledOperation(Type type, const Shape& input, const ResizeOptions& options)
    : tiling_(tiling_of(stand_in(type, input), options)) {}

Type TiledOperation::result_type() const {
  return tiling_->stack.type();
}

Shape TiledOperation::result_shape() const {
  return tiling_->result_shape();
}

Tile TiledOperation::needs(const Tile& tile) const {
  const Spans inputs = needs_by_corners(*tiling_, spans_of(*tiling_, tile));
  const Shape roles = roles_in(tiling_->layout);
  Tile window{tiling_->input_shape, tiling_->input_shape};
  for (int axis = 0; axis < window.end.rank(); ++axis) {
    const Range range = roles[axis] == kChannels ? Range{0, window.end[axis]} : inputs[roles[axis]];
    window.begin[axis] = range.begin;
    window.end[axis] = range.end;
  }
  return window;
}

AnyArray TiledOperation::compute(const AnyView& window, const Tile& tile,
                                 const Placement& where) const {
  spans_of(*tiling_, tile);  // Before its shape is trusted.
  AnyArray result(result_type(), tile.shape(), window.device());
  compute(where, window, tile, result);
  return result;
}

void TiledOperation::compute(const Placement& where, const AnyView& window, const Tile& tile,
                             const AnyView& result) const {
  const char* operation = tiling_->operation;
  const auto stack_of = [&](const char* what, const AnyView& view, const Shape& shape) {
    if (view.type() != result_type() || view.shape() != shape) {
      fail(view.type() != result_type() ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
           "{}: the {} for {} must be {} {}, not {} {}", operation, what, described(tile),
           name_of(result_type()), to_string(shape), name_of(view.type()), to_string(view.shape()));
    }
    return as_stack(operation, view, tiling_->layout);
  };
  const AnyView input = stack_of("window", window, needs(tile).shape());
  const AnyView output = stack_of("result", result, tile.shape());
  require_separate(operation, window, result);
  tiling_->compute(where, input, spans_of(*tiling_, tile), output);
}

}  // namespace twinbit
