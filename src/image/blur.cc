#include "core/strided.h"
#include "image/batch.h"
#include "image/paths.h"
#include "image/plans.h"
#include "image/tiling.h"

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

bool is_box(const BlurOptions& options) {
  return options.radius.given != 0;
}

void require_nearest(Rounding rounding) {
  if (rounding != Rounding::nearest)
    refuse("blur: rounding down is only for a box blur of integers");
}

BoxPlan box_plan(const AnyView& stack, const BlurOptions& options) {
  if (stack.type() == Type::float32) require_nearest(options.rounding);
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
  return {box, stack.type(), static_cast<int>(shape[3])};
}

// For all outputs, or for the `Spans` that are given.
template <class... Kept>
FilterPlan filter_plan(const AnyView& stack, const BlurOptions& options, const Kept&... kept) {
  require_nearest(options.rounding);
  const Shape& shape = stack.shape();
  const auto axis = [&](int number, double sigma) {
    return gaussian_axis(stack.type(), shape[number], sigma, options.border, kept[number]...);
  };
  FilterPlan plan;
  plan.x = axis(2, options.sigma.x);
  plan.y = axis(1, options.sigma.y);
  if (options.layout == Layout::dhw) plan.z = axis(0, options.sigma.z);
  plan.planes = shape[0];
  plan.channels = static_cast<int>(shape[3]);
  plan.premultiplied =
      has_alpha(stack, options.alpha) && !(plan.x->only_picks && plan.y->only_picks);
  return plan;
}

Channels channels_of(const AnyView& stack, const BlurOptions& options) {
  return has_alpha(stack, options.alpha) ? Channels::together : Channels::apart;
}

class BlurTiling : public Tiling {
 public:
  BlurTiling(const AnyView& input, const BlurOptions& options)
      : Tiling("blur", input, options.layout), options_(options) {}

  Shape result_shape() const override { return input_shape; }

  Spans needs(const Spans& outputs) const override {
    if (!is_box(options_)) return needs_of(filter_plan(stack, options_, outputs), outputs[0]);
    const BoxPlan plan = box_plan(stack, options_);
    const Region region = plan.needs(0, {outputs[0], outputs[1]});
    return {region[0], region[1], plan.box.x.needs(outputs[2])};
  }

  void compute(const Placement& where, const AnyView& window, const Spans& outputs,
               const AnyView& result) const override {
    if (is_box(options_)) return compute_box(where, window, outputs, result);
    Batch<FilterPlan> batch(1);
    FilterPlan plan = from_its_window(filter_plan(stack, options_, outputs));
    plan.planes = outputs[0].size();
    batch.add(std::move(plan), window, result, channels_of(stack, options_));
    batch.run(operation, where, kFilterPaths);
  }

 private:
  // A box makes whole rows. Those of the window are wrong only near an end that was cut, and the
  // tile's columns lie further in.
  void compute_box(const Placement& where, const AnyView& window, const Spans& outputs,
                   const AnyView& result) const {
    const Range columns = needs(outputs)[2];
    const bool is_wider = columns != outputs[2];
    const Device device = where.stream() != nullptr ? where.stream()->device() : window.device();
    const AnyView rows =
        is_wider ? allocate_like(
                       window.slice(0, 0, outputs[0].size()).slice(1, 0, outputs[1].size()), device)
                 : result;
    Batch<BoxPlan> batch(1);
    batch.add(box_plan(stack.slice(2, columns.begin, columns.end), options_), window, rows,
              channels_of(stack, options_));
    batch.narrow_to({outputs[0], outputs[1]});
    batch.run(operation, where, stack.type() == Type::float32 ? kFloatBoxPaths : kBoxPaths);
    if (!is_wider) return;
    const AnyView kept =
        rows.slice(2, outputs[2].begin - columns.begin, outputs[2].end - columns.begin);
    if (where.stream() != nullptr) return copy(*where.stream(), kept, result);
    copy(kept, result);
  }

  BlurOptions options_;
};

}  // namespace

std::shared_ptr<const Tiling> detail::tiling_of(const AnyView& input, const BlurOptions& options) {
  check(options);
  auto tiling = std::make_shared<BlurTiling>(input, options);
  const StandardFloatMode float_mode;
  tiling->needs({Range{0, 1}, Range{0, 1}, Range{0, 1}});  // Making a plan checks the rest.
  return tiling;
}

void blur(const Placement& where, ViewList images, ViewList results, const BlurOptions& options) {
  check(options);
  require_pairs("blur", images, results);
  Batch<BoxPlan> boxes(images.size());
  Batch<BoxPlan> float_boxes(images.size());
  Batch<FilterPlan> filters(images.size());
  for (size_t index = 0; index < images.size(); ++index) {
    const AnyView input = as_stack("blur", images[index], options.layout);
    const AnyView output =
        as_result_stack("blur", results[index], options.layout, input.type(), input.shape());
    if (output.empty()) continue;
    const Channels channels = channels_of(input, options);
    if (is_box(options)) {
      (input.type() == Type::float32 ? float_boxes : boxes)
          .add(box_plan(input, options), input, output, channels);
    } else {
      filters.add(filter_plan(input, options), input, output, channels);
    }
  }
  boxes.run("blur", where, kBoxPaths);
  float_boxes.run("blur", where, kFloatBoxPaths);
  filters.run("blur", where, kFilterPaths);
}

AnyArray blur(const AnyView& image, const BlurOptions& options, const Placement& where) {
  AnyArray result(image.type(), image.shape(), image.device());
  blur(where, image, result, options);
  return result;
}

}  // namespace twinbit
