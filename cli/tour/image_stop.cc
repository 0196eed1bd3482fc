#include "timing/image_work.h"
#include "tour/samples.h"
#include "tour/stops.h"

namespace twinbit::cli {
namespace {

/// The middle slice of a cube across each axis, side by side and enlarged.
AnyArray draw_slices(const AnyArray& cube) {
  const int64_t side = cube.shape()[0];
  const AnyArray slices(cube.type(), {side, 3 * side});
  for (int axis = 0; axis < 3; ++axis) {
    copy(cube.select(axis, side / 2), slices.slice(1, axis * side, (axis + 1) * side));
  }
  return resize(slices, {.scale = 2, .filter = Filter::nearest});
}

}  // namespace

Stop image_stop() {
  const AnyArray photo = landscape();
  const AnyArray detail = photo.slice(0, 320, 500).slice(1, 200, 520).to(Device::cpu());
  const AnyArray volume = phantom();
  return {
      .inputs = {{"sample.png", photo}, {"volume.png", draw_slices(volume)}},
      .exhibits = {
          {gray_work("gray", photo), "gray.png"},
          {blur_work("box blur, radius 7", photo, {.radius = 7}), "blur_box.png"},
          {blur_work("Gaussian blur, sigma 3", photo, {.sigma = 3.0}), "blur_gaussian.png"},
          {resize_work("shrink, bicubic", photo, {480, 270}, Filter::bicubic), "resize_down.png"},
          {resize_work("enlarge a detail, bspline", detail, {1280, 720}, Filter::bspline),
           "resize_up.png"},
          {blur_work("volume blur, radius 1", volume, {.radius = 1, .layout = Layout::dhw}),
           "volume_blur.png", draw_slices}}};
}

}  // namespace twinbit::cli
