// What gray, blur and resize each tell `TiledOperation`.
//
// The core cuts planes and rows, and keeps each row whole. A tile cuts columns too, so it gets a
// plan of its own, whose weights are those of its place in the whole.
#pragma once

#include <array>
#include <memory>

#include "image/plans.h"
#include "twinbit/image.h"

namespace twinbit::detail {

/// Ranges of a stack's planes, rows and columns.
using Spans = std::array<Range, 3>;

class Tiling {
 public:
  /// `input` has the type and the shape of the whole, and is never read.
  Tiling(const char* name, const AnyView& input, Layout input_layout);
  virtual ~Tiling() = default;

  /// In the caller's layout.
  virtual Shape result_shape() const = 0;
  virtual Spans needs(const Spans& outputs) const = 0;
  /// `window` is the stack of what `outputs` need, and `result` is theirs.
  virtual void compute(const Placement& where, const AnyView& window, const Spans& outputs,
                       const AnyView& result) const = 0;

  const char* operation;
  Layout layout;
  Shape input_shape;  ///< In the caller's layout.
  AnyView stack;
};

std::shared_ptr<const Tiling> tiling_of(const AnyView& input, const GrayOptions& options);
std::shared_ptr<const Tiling> tiling_of(const AnyView& input, const BlurOptions& options);
std::shared_ptr<const Tiling> tiling_of(const AnyView& input, const ResizeOptions& options);

/// As in filter_axis.h, but for the outputs `kept` alone.
SharedAxis gaussian_axis(Type type, int64_t size, double sigma, Border border, const Range& kept);
/// The same weights, with the inputs counted from the first that any output needs.
SharedAxis from_its_window(const SharedAxis& axis);

/// What all of `plan` needs. If its planes are separate images, they are `planes`.
Spans needs_of(const FilterPlan& plan, const Range& planes);
/// `plan` for an input that is only what it needs.
FilterPlan from_its_window(FilterPlan plan);

}  // namespace twinbit::detail
