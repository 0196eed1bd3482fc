// Draws a scene's frames. A build without the renderer has no_renderer.cc in place of filming.cc.
#pragma once

#include <optional>

#include "render/frame_output.h"
#include "twinbit/render.h"

namespace twinbit::cli {

struct Shot {
  Footage footage;
  std::optional<double> time;  ///< Of the first frame. If absent, the scene's own.
  int sea_grid = RenderOptions{}.sea_grid;
  /// In the world, in place of those of the scene's camera.
  std::optional<std::array<double, 3>> position, target;
};

struct FilmingDevices {
  Placement computing;
  std::optional<Device> beside;  ///< As in `GraphicsOptions`.
  Device cpu = Device::cpu();    ///< It runs the world up to the first frame.
};

struct FilmingReport {
  std::string card;  ///< The description of the device that drew.
  vulkan::Route route = vulkan::Route::upload;
  double time = 0;
  int64_t triangles = 0;  ///< Of the last frame.

  // These are means over the frames, without the first of several, which also uploads tables and
  // compiles shaders. Pictures that were read back count as traffic.
  double host_seconds = 0;
  double compute_seconds = 0;
  double copy_seconds = 0;
  double draw_seconds = 0;
  vulkan::Traffic traffic;
};

/// Throws `device_unavailable`, saying what to install, if nothing can draw. It commits `output`.
FilmingReport film(Scene scene, const Shot& shot, const FilmingDevices& devices,
                   FrameOutput& output);

}  // namespace twinbit::cli
