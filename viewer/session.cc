#include "session.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "render/picture_options.h"
#include "twinbit/io.h"

namespace twinbit::viewer {

Session::Session(const Graphics& graphics, const Presenter& presenter, SceneSource& source,
                 std::unique_ptr<World> world, Computers computers, const RenderOptions& options)
    : graphics_(graphics),
      presenter_(presenter),
      source_(source),
      computers_(std::move(computers)),
      stage_(std::make_unique<Stage>(graphics, std::move(world), options,
                                     computers_.all[computers_.chosen].placement)),
      steered_(stage_->world->scene().camera.follow.value_or(0)) {
  camera_.update(*stage_->world);
}

Session::~Session() {
  presenter_.wait();
}

bool Session::reload_if_changed(double now) {
  const bool was_loading = source_.is_loading();
  try {
    std::unique_ptr<World> world = source_.poll(now);
    if (!world) return was_loading != source_.is_loading();
    auto next = std::make_unique<Stage>(graphics_, std::move(world), stage_->renderer.options(),
                                        computers_.all[computers_.chosen].placement);
    presenter_.wait();
    // An edit of the camera is meant to be seen. Other edits are best seen from where the user is.
    const CameraSpec& was = stage_->world->scene().camera;
    const CameraSpec& is = next->world->scene().camera;
    if (was.position != is.position || was.target != is.target || was.follow != is.follow)
      camera_.reset();
    stage_ = std::move(next);
    camera_.update(*stage_->world);
    if (steered_ >= stage_->helms.size()) steered_ = 0;
    notices_.set_scene_problem("");
    notices_.tell("reloaded " + source_.file().string());
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::device_fault) throw;
    notices_.set_scene_problem(error.what());
  }
  return true;
}

void Session::advance(double seconds) {
  World& world = *stage_->world;
  SeaControl& sea = stage_->sea;
  notices_.attempt([&] {
    if (sea.is_settled()) return;
    sea.update(world.ocean());
    if (!sea.is_settled()) return;
    notices_.tell(fmt::format("sea: {:.1f} m high, with a period of {:.1f} s",
                              world.ocean().sea().summary().significant_height,
                              sea.wanted().period));
  });
  if (!is_paused_) {
    is_paused_ = true;  // It stays so if the step is refused, as the next would be.
    notices_.attempt([&] {
      world.advance_to(world.time() + seconds);
      is_paused_ = false;
    });
  }
  camera_.update(world);
}

void Session::fit_picture(VkExtent2D size) {
  RenderOptions options = stage_->renderer.options();
  options.width = static_cast<int>(size.width);
  options.height = static_cast<int>(size.height);
  if (options == stage_->renderer.options()) return;
  presenter_.wait();
  stage_->renderer.set_options(options);
}

void Session::click(const Ray& ray) {
  const std::optional<Hit> hit = stage_->world->pick(ray);
  if (!hit) return;
  if (hit->kind == Hit::Kind::water) return notices_.attempt([&] { ripple(*hit, ray); });
  if (hit->kind == Hit::Kind::ship) return take_helm(hit->index);
  notices_.tell(fmt::format("part {}{}{}, at {:.1f}, {:.1f}, {:.1f}", hit->part,
                            hit->name.empty() ? "" : ": ", hit->name, hit->position[0],
                            hit->position[1], hit->position[2]));
}

// Rings grow with their distance, so that they can always be seen.
void Session::ripple(const Hit& hit, const Ray& ray) {
  const auto [x, y, z] = hit.position;
  const double distance = std::hypot(x - ray.origin[0], y - ray.origin[1], z - ray.origin[2]);
  const double wavelength = std::clamp(distance / 10, 1., 30.);
  stage_->world->ocean().touch({.x = x,
                                .z = z,
                                .time = stage_->world->time(),
                                .amplitude = wavelength / 4,
                                .wavelength = wavelength});
  notices_.tell(fmt::format("ripples at {:.1f}, {:.1f}", x, z));
}

void Session::compute_on(size_t computer) {
  notices_.attempt([&] {
    presenter_.wait();
    stage_->renderer.compute_on(computers_.all[computer].placement);
    computers_.chosen = computer;
    notices_.tell(fmt::format("computing on {}; route: {}", computers_.all[computer].name,
                              cli::route_name(stage_->renderer.handover().route())));
  });
}

void Session::set_grid(int side) {
  notices_.attempt([&] {
    Renderer& renderer = stage_->renderer;
    const RenderOptions before = renderer.options();
    RenderOptions options = before;
    options.sea_grid = side;
    presenter_.wait();
    renderer.set_options(options);
    try {
      renderer.draw(camera_.camera());  // Only this allocates the grids.
    } catch (const Error&) {
      renderer.set_options(before);
      throw;
    }
    notices_.tell(fmt::format("sea grid: {}", side));
  });
}

void Session::set_sun(const Sun& sun) {
  notices_.attempt([&] {
    stage_->renderer.set_sun(sun);
    stage_->sun = sun;
  });
}

void Session::resize_crowd(size_t crowd, int64_t count) {
  notices_.attempt([&] {
    stage_->world->crowds()[crowd].resize(count);
    stage_->crowd_sizes[crowd] = count;
    notices_.tell(fmt::format("characters in crowd {}: {}", crowd + 1, count));
  });
}

void Session::take_helm(int ship) {
  steered_ = ship;
  if (camera_.followed() && camera_.followed() != ship) camera_.follow(*stage_->world, ship);
  notices_.tell("steering " + ship_name(ship));
}

void Session::toggle_following() {
  if (helm() == nullptr) return notices_.tell("this scene has no ship to follow");
  const int ship = helm()->ship();
  camera_.followed() == ship ? camera_.stop_following() : camera_.follow(*stage_->world, ship);
  notices_.tell((camera_.followed() ? "following " : "no longer following ") + ship_name(ship));
}

void Session::toggle_pause() {
  is_paused_ = !is_paused_;
  notices_.tell(
      fmt::format("{} {:.2f} s", is_paused_ ? "paused at" : "running from", stage_->world->time()));
}

void Session::save_picture() {
  notices_.attempt([&] {
    std::string name;
    std::error_code ignored;
    for (int number = 1; name.empty() || std::filesystem::exists(name, ignored); ++number) {
      name = fmt::format("{}-{:03}.png", source_.file().stem().string(), number);
    }
    write_image(name, {.pixels = stage_->renderer.read_picture()});
    notices_.tell("saved " + name);
  });
}

Helm* Session::helm() {
  return stage_->helms.empty() ? nullptr : &stage_->helms[steered_];
}

const std::string& Session::ship_name(int ship) const {
  return stage_->world->ocean().fleet().summary(ship).name;
}

}  // namespace twinbit::viewer
