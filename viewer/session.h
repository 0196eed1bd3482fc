// What is shown, and all that the keys and the panel can do to it.
#pragma once

#include "computers.h"
#include "controls/camera_control.h"
#include "controls/scene_source.h"
#include "display/presenter.h"
#include "notices.h"
#include "stage.h"

namespace twinbit::viewer {

/// An action that is refused leaves a notice, and changes nothing.
class Session {
 public:
  /// The first three must outlive it.
  Session(const Graphics& graphics, const Presenter& presenter, SceneSource& source,
          std::unique_ptr<World> world, Computers computers, const RenderOptions& options);
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  /// Takes a new world, if the source has one. Returns whether there is anything new to show.
  bool reload_if_changed(double now);
  void advance(double seconds);
  /// Throws if it cannot.
  void fit_picture(VkExtent2D size);

  /// Ripples the water, names a part, or takes a ship's helm.
  void click(const Ray& ray);
  void compute_on(size_t computer);
  void set_grid(int side);
  void set_sun(const Sun& sun);
  void resize_crowd(size_t crowd, int64_t count);
  void take_helm(int ship);
  void toggle_following();
  void toggle_pause();
  void reload() { source_.ask_again(); }
  /// Of the last frame, without the panel, under a name that is free in the working folder.
  void save_picture();

  Stage& stage() { return *stage_; }
  CameraControl& camera() { return camera_; }
  Notices& notices() { return notices_; }
  const Computers& computers() const { return computers_; }
  const SceneSource& source() const { return source_; }
  /// Null if there are no ships.
  Helm* helm();
  const std::string& ship_name(int ship) const;
  bool is_paused() const { return is_paused_; }

 private:
  void ripple(const Hit& hit, const Ray& ray);

  const Graphics& graphics_;
  const Presenter& presenter_;
  SceneSource& source_;
  Computers computers_;
  std::unique_ptr<Stage> stage_;
  CameraControl camera_;
  Notices notices_;
  size_t steered_ = 0;
  bool is_paused_ = false;
};

}  // namespace twinbit::viewer
