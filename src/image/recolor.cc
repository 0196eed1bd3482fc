// `gray` and `convert`, which change the number of channels.
#include "image/batch.h"
#include "image/paths.h"
#include "image/plans.h"
#include "image/tiling.h"

namespace twinbit {

using namespace detail;

namespace {

Luma luma_of(GrayWeights weights) {
  if (weights == GrayWeights::bt709) return {13933, 46871, 4732, false};
  return {19595, 38470, 7471, weights == GrayWeights::textbook};
}

struct Recoloring {
  const char* operation;
  Layout layout;
  Luma luma;
  int color_channels;
  bool keeps_alpha;

  Shape result_stack(const AnyView& input) const {
    if (layout == Layout::dhw && color_channels > 1) {
      refuse("{}: a volume has one channel, and cannot become rgb", operation);
    }
    Shape stack = input.shape();
    stack[3] = color_channels + (keeps_alpha && stack[3] % 2 == 0 ? 1 : 0);
    return stack;
  }

  void into(const Placement& where, ViewList images, ViewList results) const {
    require_pairs(operation, images, results);
    Batch<RecolorPlan> batch(images.size());
    for (size_t index = 0; index < images.size(); ++index) {
      const AnyView input = as_stack(operation, images[index], layout);
      batch.add(
          {input.shape(), luma}, input,
          as_result_stack(operation, results[index], layout, input.type(), result_stack(input)));
    }
    batch.run(operation, where, kRecolorPaths);
  }

  Shape result_shape(const AnyView& image) const {
    const AnyView input = as_stack(operation, image, layout);
    const Shape like = input.shape()[3] == 1 ? image.shape() : Shape{1, 1};
    return layout_shape(result_stack(input), layout, like);
  }

  AnyArray of(const AnyView& image, const Placement& where) const {
    AnyArray result(image.type(), result_shape(image), image.device());
    into(where, image, result);
    return result;
  }
};

Recoloring recoloring(const GrayOptions& options) {
  return {"gray", options.layout, luma_of(options.weights), 1, true};
}

Recoloring recoloring(const ConvertOptions& options) {
  return {"convert", options.layout, luma_of(GrayWeights::bt601), options.mode == Mode::rgb ? 3 : 1,
          false};
}

class GrayTiling : public Tiling {
 public:
  GrayTiling(const AnyView& input, const Recoloring& work)
      : Tiling(work.operation, input, work.layout),
        luma_(work.luma),
        result_shape_(work.result_shape(input)) {}

  Shape result_shape() const override { return result_shape_; }
  Spans needs(const Spans& outputs) const override { return outputs; }

  void compute(const Placement& where, const AnyView& window, const Spans& /*outputs*/,
               const AnyView& result) const override {
    Batch<RecolorPlan> batch(1);
    batch.add({window.shape(), luma_}, window, result);
    batch.run(operation, where, kRecolorPaths);
  }

 private:
  Luma luma_;
  Shape result_shape_;
};

}  // namespace

std::shared_ptr<const Tiling> detail::tiling_of(const AnyView& input, const GrayOptions& options) {
  return std::make_shared<GrayTiling>(input, recoloring(options));
}

AnyArray gray(const AnyView& image, const GrayOptions& options, const Placement& where) {
  return recoloring(options).of(image, where);
}

void gray(const Placement& where, ViewList images, ViewList results, const GrayOptions& options) {
  recoloring(options).into(where, images, results);
}

AnyArray convert(const AnyView& image, const ConvertOptions& options, const Placement& where) {
  return recoloring(options).of(image, where);
}

void convert(const Placement& where, ViewList images, ViewList results,
             const ConvertOptions& options) {
  recoloring(options).into(where, images, results);
}

}  // namespace twinbit
