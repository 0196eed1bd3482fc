#include "controls/camera_control.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace twinbit::viewer {
namespace {

using Point = std::array<double, 3>;

constexpr double kRadiansADegree = std::numbers::pi / 180;
constexpr double kSteepest = 89;
constexpr double kNearest = 0.02;
constexpr double kFarthest = 20'000;
constexpr double kOverWater = 0.5;

/// A vector as a length, a direction from +x towards +z, and an angle over the horizon.
struct Polar {
  double length, direction, elevation;
};

Polar between(const Point& from, const Point& to) {
  const double x = to[0] - from[0], y = to[1] - from[1], z = to[2] - from[2];
  return {std::hypot(x, y, z), std::atan2(z, x) / kRadiansADegree,
          std::atan2(y, std::hypot(x, z)) / kRadiansADegree};
}

Point reached_from(const Point& from, const Polar& way) {
  const double direction = way.direction * kRadiansADegree;
  const double elevation = std::clamp(way.elevation, -kSteepest, kSteepest) * kRadiansADegree;
  const double level = way.length * std::cos(elevation);
  return {from[0] + level * std::cos(direction), from[1] + way.length * std::sin(elevation),
          from[2] + level * std::sin(direction)};
}

Point sum(double a, const Point& p, double b, const Point& q) {
  return {a * p[0] + b * q[0], a * p[1] + b * q[1], a * p[2] + b * q[2]};
}

Point position_of(const World& world, int ship) {
  // Unlike the fleet's state, the matrix moves between steps.
  const std::array<double, 12> matrix = world.ship_matrix(ship);
  return {matrix[3], 0, matrix[11]};
}

}  // namespace

void CameraControl::update(const World& world) {
  if (!is_users_) {
    camera_ = world.camera();
    followed_ = world.scene().camera.follow;
  }
  if (followed_ && *followed_ >= world.ocean().fleet().size()) followed_.reset();
  if (followed_) {
    const Point now = position_of(world, *followed_);
    if (is_users_) shift(sum(1, now, -1, ship_position_));
    ship_position_ = now;
  }
  if (!is_users_) return;
  camera_.field_of_view = world.scene().camera.field_of_view;
  camera_.exposure = world.scene().camera.exposure;
  water_height_ =
      world.ocean().sea().probe(camera_.position[0], camera_.position[2], world.time()).height;
}

Camera CameraControl::camera() const {
  Camera lifted = camera_;
  if (is_users_) lifted.position[1] = std::max(lifted.position[1], water_height_ + kOverWater);
  return lifted;
}

void CameraControl::orbit(double right, double up) {
  is_users_ = true;
  Polar way = between(camera_.target, camera_.position);
  const double at_water = std::asin(std::clamp(-camera_.target[1] / way.length, -1., 1.));
  way.direction -= right;
  way.elevation = std::max(way.elevation + up, at_water / kRadiansADegree);
  camera_.position = reached_from(camera_.target, way);
}

void CameraControl::look(double right, double up) {
  is_users_ = true;
  const Polar way = between(camera_.position, camera_.target);
  camera_.target =
      reached_from(camera_.position, {way.length, way.direction + right, way.elevation + up});
}

void CameraControl::pan(double right, double up) {
  is_users_ = true;
  const CameraAxes axes = axes_of(camera_);
  const double height = 2 * between(camera_.position, camera_.target).length *
                        std::tan(camera_.field_of_view / 2 * kRadiansADegree);
  shift(sum(right * height, axes.right, up * height, axes.up));
}

void CameraControl::zoom(double factor) {
  is_users_ = true;
  Polar way = between(camera_.target, camera_.position);
  way.length = std::clamp(way.length * factor, kNearest, kFarthest);
  camera_.position = reached_from(camera_.target, way);
}

void CameraControl::fly(double right, double up, double forward) {
  stop_following();
  const CameraAxes axes = axes_of(camera_);
  const double unit = between(camera_.position, camera_.target).length;
  shift(sum(unit, sum(right, axes.right, forward, axes.forward), unit * up, {0, 1, 0}));
}

void CameraControl::follow(const World& world, int ship) {
  const Fleet& fleet = world.ocean().fleet();
  const ShipState state = fleet.state(ship);
  const std::array<double, 3>& size = fleet.summary(ship).size;
  is_users_ = true;
  followed_ = ship;
  ship_position_ = position_of(world, ship);
  camera_.target = {state.position[0], size[1] / 2, state.position[2]};
  camera_.position =
      reached_from(camera_.target, {2.2 * std::ranges::max(size), state.yaw + 160, 16});
}

void CameraControl::stop_following() {
  is_users_ = true;
  followed_.reset();
}

void CameraControl::shift(const Point& way) {
  const Point above_water = {way[0], std::max(way[1], std::min(-camera_.position[1], 0.)), way[2]};
  camera_.position = sum(1, camera_.position, 1, above_water);
  camera_.target = sum(1, camera_.target, 1, above_water);
}

}  // namespace twinbit::viewer
