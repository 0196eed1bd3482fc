#include "image/batch.h"
#include "image/paths.h"
#include "image/plans.h"
#include "image/tiling.h"

namespace twinbit {

using namespace detail;

namespace {

Size size_of_stack(const Shape& stack, Layout layout) {
  return {stack[2], stack[1], layout == Layout::dhw ? stack[0] : 0};
}

Shape result_stack(const Shape& stack, const Size& size) {
  return {size.depth == 0 ? stack[0] : size.depth, size.height, size.width, stack[3]};
}

ResizeOptions with_size_of(const AnyView& result, ResizeOptions options) {
  const bool has_size = options.width != 0 || options.height != 0 || options.depth != 0 ||
                        options.scale != 0 || options.fit != Size{} || options.short_side != 0;
  if (has_size) return options;
  const Size size =
      size_of_stack(stack_shape("resize", result.shape(), options.layout), options.layout);
  options.width = size.width;
  options.height = size.height;
  options.depth = size.depth;
  return options;
}

FilterPlan resize_plan(const AnyView& input, const Size& from, const ResizeGeometry& geometry,
                       const ResizeOptions& options, const Spans& outputs) {
  const auto axis = [&](int64_t Size::* side, const Range& kept) {
    const int64_t start = geometry.crop_start.*side;
    return resize_axis(input.type(), options.filter, from.*side, geometry.resized.*side,
                       {start + kept.begin, start + kept.end});
  };
  FilterPlan plan;
  plan.x = axis(&Size::width, outputs[2]);
  plan.y = axis(&Size::height, outputs[1]);
  if (from.depth != 0) plan.z = axis(&Size::depth, outputs[0]);
  plan.planes = outputs[0].size();
  plan.channels = static_cast<int>(input.shape()[3]);
  plan.premultiplied = has_alpha(input, options.alpha) && options.filter != Filter::nearest &&
                       geometry.resized != from;
  return plan;
}

// Pillow shrinks a very tall image's height first, and the order shows wherever there is rounding.
bool goes_vertical_first(const Size& from, const Size& to, Filter filter) {
  return filter != Filter::nearest && from.depth == 0 && from.height > 100 * from.width &&
         to.height < from.height;
}

void add_resize(Batch<FilterPlan>& batch, FilterPlan plan, AnyView input, AnyView output,
                bool is_vertical_first) {
  if (is_vertical_first) {
    // Transposed, it is the usual order, so no path needs to know.
    std::swap(plan.x, plan.y);
    input = input.permute({0, 2, 1, 3});
    output = output.permute({0, 2, 1, 3});
  }
  const Channels channels = plan.premultiplied ? Channels::together : Channels::apart;
  batch.add(std::move(plan), input, output, channels);
}

class ResizeTiling : public Tiling {
 public:
  ResizeTiling(const AnyView& input, const ResizeOptions& options)
      : Tiling("resize", input, options.layout),
        options_(options),
        from_(size_of_stack(stack.shape(), layout)),
        geometry_(resize_geometry(from_, options)) {}

  Shape result_shape() const override {
    return layout_shape(result_stack(stack.shape(), geometry_.result), layout, input_shape);
  }

  Spans needs(const Spans& outputs) const override {
    return needs_of(resize_plan(stack, from_, geometry_, options_, outputs), outputs[0]);
  }

  void compute(const Placement& where, const AnyView& window, const Spans& outputs,
               const AnyView& result) const override {
    Batch<FilterPlan> batch(1);
    add_resize(batch, from_its_window(resize_plan(stack, from_, geometry_, options_, outputs)),
               window, result, goes_vertical_first(from_, geometry_.resized, options_.filter));
    batch.run(operation, where, kFilterPaths);
  }

 private:
  ResizeOptions options_;
  Size from_;
  ResizeGeometry geometry_;
};

}  // namespace

std::shared_ptr<const Tiling> detail::tiling_of(const AnyView& input,
                                                const ResizeOptions& options) {
  return std::make_shared<ResizeTiling>(input, options);
}

void resize(const Placement& where, ViewList images, ViewList results,
            const ResizeOptions& options) {
  require_pairs("resize", images, results);
  Batch<FilterPlan> batch(images.size());
  for (size_t index = 0; index < images.size(); ++index) {
    const AnyView input = as_stack("resize", images[index], options.layout);
    const Size from = size_of_stack(input.shape(), options.layout);
    const ResizeGeometry geometry = resize_geometry(from, with_size_of(results[index], options));
    const AnyView output = as_result_stack("resize", results[index], options.layout, input.type(),
                                           result_stack(input.shape(), geometry.result));
    const Shape& shape = output.shape();
    const Spans all = {Range{0, shape[0]}, Range{0, shape[1]}, Range{0, shape[2]}};
    add_resize(batch, resize_plan(input, from, geometry, options, all), input, output,
               goes_vertical_first(from, geometry.resized, options.filter));
  }
  batch.run("resize", where, kFilterPaths);
}

AnyArray resize(const AnyView& image, const ResizeOptions& options, const Placement& where) {
  const Shape stack = stack_shape("resize", image.shape(), options.layout);
  const Size size = resize_geometry(size_of_stack(stack, options.layout), options).result;
  AnyArray result(image.type(),
                  layout_shape(result_stack(stack, size), options.layout, image.shape()),
                  image.device());
  resize(where, image, result, options);
  return result;
}

}  // namespace twinbit
