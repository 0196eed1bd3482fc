#include "image/batch.h"
#include "image/paths.h"
#include "image/plans.h"

namespace twinbit {

using namespace detail;

namespace {

template <class T>
void check_reach(const char* option, const PerAxis<T>& values, int most, Layout layout) {
  const int axes = layout == Layout::dhw ? 3 : 2;
  if (values.given > 1 && values.given != axes) {
    refuse("blur: {} takes one value, or one for each of the {} axes, not {}", option, axes,
           values.given);
  }
  for (const T value : {values.x, values.y, values.z}) {
    const bool in_range = value >= 0 && value <= most;  // False for NaN.
    if (!in_range) refuse("blur: {} must be from 0 to {}, not {}", option, most, value);
  }
}

void check(const BlurOptions& options) {
  if ((options.radius.given == 0) == (options.sigma.given == 0)) {
    refuse("blur: give either a radius, for a box, or a sigma, for a Gaussian");
  }
  check_reach("radius", options.radius, BlurOptions::kMaxRadius, options.layout);
  check_reach("sigma", options.sigma, BlurOptions::kMaxSigma, options.layout);
}

bool is_integer_box(const AnyView& image, const BlurOptions& options) {
  return options.radius.given != 0 && image.type() != Type::float32;
}

BoxPlan box_plan(const AnyView& stack, const BlurOptions& options) {
  const auto axis = [&](int64_t size, int radius) {
    // Under `valid`, a window that covers the axis from every sample gains nothing by growing.
    if (options.border == Border::valid)
      radius = static_cast<int>(std::min<int64_t>(radius, size - 1));
    return BoxAxis{static_cast<int>(size), radius, options.border};
  };
  const Shape& shape = stack.shape();
  const PerAxis<int>& radius = options.radius;
  const Box box{.x = axis(shape[2], radius.x),
                .y = axis(shape[1], radius.y),
                .z = axis(shape[0], options.layout == Layout::dhw ? radius.z : 0),
                .round_to_nearest = options.rounding == Rounding::nearest,
                .weighted = has_alpha(stack, options.alpha) && (radius.x > 0 || radius.y > 0)};
  return {box, static_cast<int>(shape[3])};
}

FilterPlan filter_plan(const AnyView& stack, const BlurOptions& options) {
  if (options.rounding != Rounding::nearest) {
    refuse("blur: rounding down is only for a box blur of integers");
  }
  const auto axis = [&](int64_t size, int radius, double sigma) {
    return options.sigma.given != 0 ? gaussian_axis(stack.type(), size, sigma, options.border)
                                    : box_axis(stack.type(), size, radius, options.border);
  };
  const Shape& shape = stack.shape();
  FilterPlan plan;
  plan.x = axis(shape[2], options.radius.x, options.sigma.x);
  plan.y = axis(shape[1], options.radius.y, options.sigma.y);
  if (options.layout == Layout::dhw) plan.z = axis(shape[0], options.radius.z, options.sigma.z);
  plan.planes = shape[0];
  plan.channels = static_cast<int>(shape[3]);
  plan.premultiplied =
      has_alpha(stack, options.alpha) && !(plan.x->is_identity && plan.y->is_identity);
  return plan;
}

}  // namespace

void blur(const Placement& where, ViewList images, ViewList results, const BlurOptions& options) {
  check(options);
  require_pairs("blur", images, results);
  Batch<BoxPlan> boxes(images.size());
  Batch<FilterPlan> filters(images.size());
  for (size_t index = 0; index < images.size(); ++index) {
    const AnyView input = as_stack("blur", images[index], options.layout);
    const AnyView output =
        as_result_stack("blur", results[index], options.layout, input.type(), input.shape());
    if (output.empty()) continue;
    const Channels channels =
        has_alpha(input, options.alpha) ? Channels::together : Channels::apart;
    if (is_integer_box(input, options)) {
      boxes.add(box_plan(input, options), input, output, channels);
    } else {
      filters.add(filter_plan(input, options), input, output, channels);
    }
  }
  boxes.run("blur", where, kBoxPaths);
  filters.run("blur", where, kFilterPaths);
}

AnyArray blur(const AnyView& image, const BlurOptions& options, const Placement& where) {
  AnyArray result(image.type(), image.shape(), image.device());
  blur(where, image, result, options);
  return result;
}

}  // namespace twinbit
