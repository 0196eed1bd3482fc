#include "controls/scene_source.h"

#include <utility>

#include "print/terminal.h"
#include "render/run_up.h"

namespace twinbit::viewer {

SceneSource::SceneSource(const std::filesystem::path& file, std::optional<double> time, Device cpu)
    : file_(file), time_(time), cpu_(cpu), watch_(file) {}

std::unique_ptr<World> SceneSource::load(const std::stop_token& stop) const {
  Scene scene = read_scene(file_);
  for (const std::string& warning : scene.warnings) cli::print_warning(warning);
  const double time = time_.value_or(scene.camera.time);
  auto world = std::make_unique<World>(std::move(scene), cpu_);
  cli::run_up(*world, time, stop);
  return world;
}

std::unique_ptr<World> SceneSource::poll(double now) {
  is_stale_ = watch_.has_changed(now) || is_stale_;
  if (is_loading()) {
    if (is_stale_) stop_.request_stop();
    if (loading_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return nullptr;
    if (!is_stale_) return loading_.get();
  }
  if (std::exchange(is_stale_, false)) {
    stop_ = {};
    loading_ =
        std::async(std::launch::async, [this, stop = stop_.get_token()] { return load(stop); });
  }
  return nullptr;
}

}  // namespace twinbit::viewer
