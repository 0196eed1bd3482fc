// What twinbit/dask wraps.
#include "twinbit/tiles.h"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>
#include <nanobind/typing.h>

#include "arguments.h"
#include "call.h"
#include "image_options.h"
#include "modules.h"

namespace twinbit::python {
namespace {

using namespace nb::literals;
using Name = std::string_view;
using Sizes = std::vector<int64_t>;
using Bounds = std::vector<std::pair<int64_t, int64_t>>;  // A tile's begin and end on each axis.

Tile to_tile(const Bounds& bounds) {
  Tile tile;
  for (const auto& [begin, end] : bounds) {
    tile.begin = tile.begin.with_axis(tile.begin.rank(), begin);
    tile.end = tile.end.with_axis(tile.end.rank(), end);
  }
  return tile;
}

// `sample` is any array of the input's type.
template <class Options>
TiledOperation planned(nb::handle sample, const Sizes& shape, Name layout, Options options) {
  options.layout = to_enum<Layout>("layout", layout);
  return {Operand::to_read(sample, Use::numbers).view.type(), Shape(shape), options};
}

TiledOperation tiled_gray(nb::handle sample, const Sizes& shape, Name layout, Name weights) {
  return planned(sample, shape, layout, GrayOptions{to_enum<GrayWeights>("weights", weights)});
}

TiledOperation tiled_blur(nb::handle sample, const Sizes& shape, Name layout, nb::handle radius,
                          nb::handle sigma, Name border, Name rounding, Name alpha) {
  return planned(sample, shape, layout, to_blur_options(radius, sigma, border, rounding, alpha));
}

TiledOperation tiled_resize(nb::handle sample, const Sizes& shape, Name layout, nb::handle size,
                            nb::handle filter, nb::handle width, nb::handle height,
                            nb::handle depth, nb::handle scale, nb::handle fit,
                            nb::handle short_side, nb::handle crop, Name alpha) {
  return planned(
      sample, shape, layout,
      to_resize_options(size, filter, width, height, depth, scale, fit, short_side, crop, alpha));
}

Sizes result_shape(const TiledOperation& operation) {
  const Shape shape = operation.result_shape();
  return {shape.begin(), shape.end()};
}

Bounds needs(const TiledOperation& operation, const Bounds& tile) {
  const Tile window = operation.needs(to_tile(tile));
  Bounds bounds;
  for (int axis = 0; axis < window.begin.rank(); ++axis)
    bounds.emplace_back(window.begin[axis], window.end[axis]);
  return bounds;
}

nb::any compute(const TiledOperation& operation, nb::handle window, const Bounds& bounds,
                nb::handle device) {
  const Tile tile = to_tile(bounds);
  Call call(device);
  const AnyView input = call.input(window);
  const Output result = call.output(operation.result_type(), tile.shape());
  call.run([&](const Placement& where) { operation.compute(where, input, tile, result.view); });
  return nb::borrow<nb::any>(call.finish(result));
}

}  // namespace

void bind_tiles(nb::module_& module) {
  nb::class_<TiledOperation>(module, "TiledOperation",
                             "Gray, blur or resize of an image that is given a tile at a time.")
      .def_static("gray", tiled_gray, "sample"_a, "shape"_a, "layout"_a, "weights"_a)
      .def_static("blur", tiled_blur, "sample"_a, "shape"_a, "layout"_a, "radius"_a.none(),
                  "sigma"_a.none(), "border"_a, "rounding"_a, "alpha"_a)
      .def_static("resize", tiled_resize, "sample"_a, "shape"_a, "layout"_a, "size"_a.none(),
                  "filter"_a.none(), "width"_a.none(), "height"_a.none(), "depth"_a.none(),
                  "scale"_a.none(), "fit"_a.none(), "short_side"_a.none(), "crop"_a.none(),
                  "alpha"_a)
      .def_prop_ro("result_shape", result_shape)
      .def("needs", needs, "tile"_a)
      .def("compute", compute, "window"_a, "tile"_a, "device"_a.none());
}

}  // namespace twinbit::python
