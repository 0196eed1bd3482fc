#pragma once

#include <optional>

#include "twinbit/world.h"

namespace twinbit::viewer {

/// The scene's own camera, until the user moves it. Angles are in degrees.
class CameraControl {
 public:
  /// Call it whenever the world has advanced, and before any of the moves.
  void update(const World& world);
  /// Never under water.
  Camera camera() const;

  /// Around the target. Positive angles take the camera to its right, and up.
  void orbit(double right, double up);
  /// Where it stands. Positive angles look to the right, and up.
  void look(double right, double up);
  /// Slides the camera and its target, in heights of the picture at the target.
  void pan(double right, double up);
  /// Multiplies the distance to the target.
  void zoom(double factor);
  /// Ends following. A unit is the distance to the target, and `up` is the world's.
  void fly(double right, double up, double forward);

  /// From astern.
  void follow(const World& world, int ship);
  void stop_following();
  std::optional<int> followed() const { return followed_; }
  /// Back to the scene's camera, at the next `update`.
  void reset() { is_users_ = false; }

 private:
  using Point = std::array<double, 3>;

  void shift(const Point& way);

  Camera camera_;
  bool is_users_ = false;
  std::optional<int> followed_;
  Point ship_position_{};
  double water_height_ = 0;
};

}  // namespace twinbit::viewer
