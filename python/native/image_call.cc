#include "image_call.h"

#include <nanobind/stl/string_view.h>

#include "arguments.h"
#include "call.h"

namespace twinbit::python {
namespace {

ImageTraits traits_of(const Operand& image, nb::handle layout) {
  return {layout_of(image, layout), image.is("lacks_alpha"), image.is("is_indexed")};
}

// A list of lists of numbers is one image.
bool is_list_of_images(nb::handle given) {
  const auto is_list = [](nb::handle each) {
    return nb::isinstance<nb::list>(each) || nb::isinstance<nb::tuple>(each);
  };
  return is_list(given) && (nb::len(given) == 0 || !is_list(given[0]));
}

Output output_for(Call& call, size_t index, const ImageOperation& operation, const AnyView& image,
                  Layout layout, nb::handle out) {
  return call.output_for(index, operation.result_type.value_or(image.type()),
                         operation.result_shape(image.shape(), layout), out);
}

nb::object apply_to_list(const ImageOperation& operation, nb::handle given, nb::handle layout,
                         nb::handle out, nb::handle device) {
  Call call(device);
  std::vector<AnyView> images;
  std::vector<ImageTraits> traits;
  for (const nb::handle each : given) {
    const Operand& image = call.add(Operand::to_read(each, operation.use));
    images.push_back(image.view);
    traits.push_back(traits_of(image, layout));
  }
  if (!out.is_none() && nb::len(out) != images.size())
    refuse_value("there are {} images, but out has room for {}", images.size(), nb::len(out));

  std::vector<Output> outputs;
  std::vector<AnyView> results;
  for (size_t index = 0; index < images.size(); ++index) {
    const nb::object item = out.is_none() ? nb::none() : nb::object(out[nb::int_(index)]);
    outputs.push_back(
        output_for(call, index, operation, images[index], traits[index].layout, item));
    results.push_back(outputs.back().view);
  }
  // Neighbours that are taken alike share a launch.
  call.run_sized([&](const Placement& where) {
    for (size_t first = 0, end = 0; first < images.size() && !is_interrupted(); first = end) {
      while (end < images.size() && traits[end] == traits[first]) ++end;
      operation.run(where, std::span(images).subspan(first, end - first),
                    std::span(results).subspan(first, end - first), traits[first]);
    }
  });
  nb::list finished;
  for (const Output& output : outputs) finished.append(call.finish(output));
  return out.is_none() ? finished : nb::borrow(out);
}

// The width's axis. The height's is the one before.
int width_axis(Layout layout) {
  return layout == Layout::hwc ? 1 : layout == Layout::nchw ? 3 : 2;
}

}  // namespace

nb::object apply(const ImageOperation& operation, nb::handle images, nb::handle layout,
                 nb::handle out, nb::handle device) {
  if (is_list_of_images(images)) return apply_to_list(operation, images, layout, out, device);
  Call call(device);
  const Operand& given = call.add(Operand::to_read(images, operation.use));
  const AnyView image = given.view;
  const ImageTraits traits = traits_of(given, layout);
  const Output result = output_for(call, 0, operation, image, traits.layout, out);
  call.run_sized([&](const Placement& where) { operation.run(where, image, result.view, traits); });
  return call.finish(result);
}

Layout layout_of(const Operand& image, nb::handle layout) {
  if (!layout.is_none()) {
    if (!nb::isinstance<nb::str>(layout))
      refuse_type("layout takes a name, as in 'chw', not {}", class_of(layout));
    const auto named = to_enum<Layout>("layout", nb::cast<std::string_view>(layout));
    if (named != Layout::hwc && image.is("is_pillow"))
      refuse_value("a Pillow image's layout is hwc, not {}", name_of(named));
    return named;
  }
  const int rank = image.view.rank();
  if (rank < 3) return Layout::hwc;
  if (image.is("has_channels_first")) return rank == 3 ? Layout::chw : Layout::nchw;
  return rank == 3 ? Layout::hwc : Layout::nhwc;
}

Shape with_size(Shape shape, Layout layout, const Size& size) {
  shape[width_axis(layout)] = size.width;
  shape[width_axis(layout) - 1] = size.height;
  if (layout == Layout::dhw) shape[0] = size.depth;
  return shape;
}

Shape with_channels(Shape shape, Layout layout, int channels) {
  if (channels == image_channels(shape, layout) || layout == Layout::dhw) return shape;
  if (layout == Layout::hwc)
    return channels == 1 ? Shape{shape[0], shape[1]} : Shape{shape[0], shape[1], channels};
  shape[layout == Layout::chw ? 0 : layout == Layout::nchw ? 1 : 3] = channels;
  return shape;
}

}  // namespace twinbit::python
