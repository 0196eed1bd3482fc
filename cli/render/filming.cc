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
  const int64_t first_counted = footage.frames > 1 ? 1 : 0;
  const int64_t counted = footage.frames - first_counted;
  vulkan::Traffic before;
  std::future<void> writing;  // One frame is encoded while the next is drawn.
  for (int64_t frame = 0; frame < footage.frames; ++frame) {
    if (frame == first_counted) before = vulkan::traffic();
    const double weight = frame < first_counted ? 0 : 1 / static_cast<double>(counted);
    const auto start = std::chrono::steady_clock::now();
    world.advance_to(report.time + static_cast<double>(frame) / footage.frames_a_second);
    renderer.draw(camera_of(world, shot));
    report.host_seconds += seconds_since(start) * weight;

    const Array<uint8_t> picture = renderer.read_picture();
    const FrameReport times = renderer.report();
    report.compute_seconds += times.compute_seconds * weight;
    report.copy_seconds += times.copy_seconds * weight;
    report.draw_seconds += times.draw_seconds * weight;
    if (writing.valid()) writing.get();
    writing = std::async(std::launch::async, [&output, picture] { output.add(picture); });
    bar.show(frame + 1, footage.frames);
  }
  const vulkan::Traffic after = vulkan::traffic();
  report.traffic = {(after.uploaded - before.uploaded) / counted,
                    (after.downloaded - before.downloaded) / counted};
  report.triangles = renderer.count_triangles();
  writing.get();
  output.commit();
  return report;
}

}  // namespace twinbit::cli
