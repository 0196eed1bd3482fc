#include "render/filming.h"

#include <chrono>
#include <future>

#include "print/terminal.h"
#include "render/run_up.h"

namespace twinbit::cli {
namespace {

Camera camera_of(const World& world, const Shot& shot) {
  Camera camera = world.camera();
  camera.position = shot.position.value_or(camera.position);
  camera.target = shot.target.value_or(camera.target);
  return camera;
}

double seconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

FilmingReport film(Scene scene, const Shot& shot, const FilmingDevices& devices,
                   FrameOutput& output) {
  const Footage& footage = shot.footage;
  const Graphics graphics({.beside = devices.beside});
  FilmingReport report{.card = graphics.adopted().device().description(),
                       .time = shot.time.value_or(scene.camera.time)};
  World world(std::move(scene), devices.cpu);
  run_up(world, report.time);

  ProgressBar bar("drawing");
  bar.show(0, footage.frames);
  Renderer renderer(graphics, world,
                    {.width = footage.width, .height = footage.height, .sea_grid = shot.sea_grid},
                    devices.computing);
  report.route = renderer.handover().route();
  const vulkan::Traffic before = vulkan::traffic();
  const auto frames = static_cast<double>(footage.frames);
  std::future<void> writing;  // One frame is encoded while the next is drawn.
  for (int64_t frame = 0; frame < footage.frames; ++frame) {
    const auto start = std::chrono::steady_clock::now();
    world.advance_to(report.time + static_cast<double>(frame) / footage.frames_a_second);
    renderer.draw(camera_of(world, shot));
    report.host_seconds += seconds_since(start) / frames;

    const Array<uint8_t> picture = renderer.read_picture();
    const FrameReport times = renderer.report();
    report.compute_seconds += times.compute_seconds / frames;
    report.copy_seconds += times.copy_seconds / frames;
    report.draw_seconds += times.draw_seconds / frames;
    if (writing.valid()) writing.get();
    writing = std::async(std::launch::async, [&output, picture] { output.add(picture); });
    bar.show(frame + 1, footage.frames);
  }
  const vulkan::Traffic after = vulkan::traffic();
  report.traffic = {(after.uploaded - before.uploaded) / footage.frames,
                    (after.downloaded - before.downloaded) / footage.frames};
  report.triangles = renderer.count_triangles();
  writing.get();
  output.commit();
  return report;
}

}  // namespace twinbit::cli
