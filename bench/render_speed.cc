// render_speed SCENE DEVICE…: frames of 1920x1080 with the sea's grids at 512, computed on each
// device in turn. The camera is the scene's, and then one that circles its target.
#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numbers>
#include <thread>

#include "twinbit/render.h"

using namespace twinbit;

namespace {

constexpr double kStep = 1. / 60;
constexpr int kFrames = 120;
constexpr int kStops = 12;

template <class Work>
double milliseconds_for(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
      .count();
}

void draw_next(World& world, Renderer& renderer) {
  world.advance_to(world.time() + kStep);
  renderer.draw(world.camera());
}

void report_rate(World& world, Renderer& renderer) {
  const vulkan::Traffic before = vulkan::traffic();
  const double all = milliseconds_for([&] {
    for (int frame = 0; frame < kFrames; ++frame) draw_next(world, renderer);
    renderer.wait();
  });
  const vulkan::Traffic after = vulkan::traffic();
  fmt::print("  {:.1f} frames a second; {:.1f} KiB uploaded and {} bytes read back in each\n",
             1e3 * kFrames / all,
             static_cast<double>(after.uploaded - before.uploaded) / kFrames / 1024,
             (after.downloaded - before.downloaded) / kFrames);
}

/// The GPU is idle before each frame, so that the host's time holds no waiting. A core that has
/// slept since the last frame is much slower than one that a game keeps busy.
void report_host(World& world, Renderer& renderer, bool sleeps) {
  double stepping = 0, queueing = 0;
  for (int frame = 0; frame < kFrames; ++frame) {
    stepping += milliseconds_for([&] { world.advance_to(world.time() + kStep); }) / kFrames;
    queueing += milliseconds_for([&] { renderer.draw(world.camera()); }) / kFrames;
    for (double busy = 0; !sleeps && busy < 1e3 * kStep;)
      busy += milliseconds_for([] { std::this_thread::yield(); });
    renderer.wait();
  }
  fmt::print("  host, {} between frames: {:.3f} ms, of which {:.3f} to step the world\n",
             sleeps ? "asleep" : "busy", stepping + queueing, stepping);
}

void report_last_frame(const Renderer& renderer) {
  const FrameReport report = renderer.report();
  fmt::print("  compute {:.2f} ms, copy {:.2f}, draw {:.2f}, of which",
             1e3 * report.compute_seconds, 1e3 * report.copy_seconds, 1e3 * report.draw_seconds);
  for (const auto& [name, seconds] : report.passes) fmt::print(" {} {:.2f},", name, 1e3 * seconds);
  fmt::print("\n  {} triangles; the picture's hash is {:016x}\n", renderer.count_triangles(),
             hash(renderer.read_picture()));
}

void report_circle(const World& world, Renderer& renderer) {
  Camera camera = world.camera();
  const double radius =
      std::hypot(camera.position[0] - camera.target[0], camera.position[2] - camera.target[2]);
  double slowest = 0;
  int64_t most = 0;
  for (int stop = 0; stop < kStops; ++stop) {
    const double angle = 2 * std::numbers::pi * stop / kStops;
    const double away = stop % 2 == 0 ? radius : radius / 2;
    camera.position = {camera.target[0] + away * std::cos(angle), camera.target[1] + away / 5,
                       camera.target[2] + away * std::sin(angle)};
    renderer.draw(camera);
    most = std::max(most, renderer.count_triangles());
    slowest = std::max(slowest, 1e3 * renderer.report().draw_seconds);
  }
  fmt::print("  from {} other places: at most {:.2f} ms to draw, and {} triangles\n", kStops,
             slowest, most);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 3) throw std::invalid_argument("usage: render_speed SCENE DEVICE...");
  const Scene scene = read_scene(arguments[1]);
  for (const char* name : std::span(arguments + 2, count - 2)) {
    const Device device = Device::open(name);
    const Graphics graphics({.beside = device});
    World world(scene);
    world.advance_to(scene.camera.time);
    Renderer renderer(graphics, world, {.width = 1920, .height = 1080}, device);
    fmt::print("{}, drawn on {}\n", name, graphics.adopted().device().description());
    for (int frame = 0; frame < kFrames / 4; ++frame) draw_next(world, renderer);
    report_rate(world, renderer);
    for (const bool sleeps : {false, true}) report_host(world, renderer, sleeps);
    report_last_frame(renderer);
    report_circle(world, renderer);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
