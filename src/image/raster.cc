#include "image/raster.h"

#include <utility>

namespace twinbit::detail {
namespace {

Raster raster_of(const AnyView& view, const Extent& origin) {
  const int64_t sample_bytes = size_of(view.type());
  const auto width = static_cast<int>(view.shape()[2]);
  const auto channels = static_cast<int>(view.shape()[3]);
  // The stride of an axis of one means nothing, so it must not spoil a fast path.
  const auto step = [&](int axis, int64_t if_single) {
    return (view.shape()[axis] == 1 ? if_single : view.strides()[axis]) * sample_bytes;
  };
  Raster raster{.first = static_cast<std::byte*>(view.address()),
                .plane_step = step(0, 0),
                .row_step = step(1, 0),
                .pixel_step = step(2, channels),
                .channel_step = step(3, 1),
                .first_plane = static_cast<int>(origin[0]),
                .first_row = static_cast<int>(origin[1]),
                .width = width,
                .channels = channels,
                .type = view.type()};
  raster.packed_rows =
      raster.channel_step == sample_bytes && raster.pixel_step == channels * sample_bytes;
  return raster;
}

}  // namespace

Job::Job(const Task& task)
    : Job(raster_of(task.inputs[0].view, task.inputs[0].origin),
          raster_of(task.output, {task.region[0].begin, task.region[1].begin}), task.region) {}

Job::Job(const Raster& from, const Raster& to, const Region& region)
    : input(from), output(to), planes(region[0]), rows(region[1]) {}

Raster with_planes_as_rows(Raster raster) {
  std::swap(raster.plane_step, raster.row_step);
  std::swap(raster.first_plane, raster.first_row);
  return raster;
}

Raster packed_raster(void* memory, Type type, const Region& region, int width, int channels) {
  const int64_t pixel_bytes = channels * size_of(type);
  return {.first = static_cast<std::byte*>(memory),
          .plane_step = region[1].size() * width * pixel_bytes,
          .row_step = width * pixel_bytes,
          .pixel_step = pixel_bytes,
          .channel_step = size_of(type),
          .first_plane = static_cast<int>(region[0].begin),
          .first_row = static_cast<int>(region[1].begin),
          .width = width,
          .channels = channels,
          .type = type,
          .packed_rows = true};
}

}  // namespace twinbit::detail
