#include "controls/gestures.h"

#include <cmath>

namespace twinbit::viewer {
namespace {

constexpr double kLeastDrag = 4;       // A hand moves about this much during a click.
constexpr double kOrbitDegrees = 180;  // For a drag as long as the window is high.
constexpr double kZoomOfANotch = 0.85;

}  // namespace

bool Gestures::handle(const InputEvent& event, bool is_over_panel, double height,
                      CameraControl& camera) {
  using Kind = InputEvent::Kind;
  if (event.kind == Kind::scroll && !is_over_panel) {
    camera.zoom(std::pow(kZoomOfANotch, event.notches));
  } else if (event.kind == Kind::press && !is_over_panel && !press_) {
    press_ = event;
    is_drag_ = false;
  } else if (event.kind == Kind::move) {
    drag_to(event, height, camera);
  } else if (event.kind == Kind::release && press_ && press_->button == event.button) {
    press_.reset();
    return !is_drag_ && event.button == Button::left;
  }
  return false;
}

void Gestures::drag_to(const InputEvent& event, double height, CameraControl& camera) {
  if (!press_) return;
  is_drag_ = is_drag_ || std::hypot(event.x - press_->x, event.y - press_->y) > kLeastDrag;
  if (!is_drag_) return;
  const double right = (event.x - press_->x) / height;
  const double down = (event.y - press_->y) / height;
  press_->x = event.x;
  press_->y = event.y;
  if (press_->button == Button::middle || press_->shift) {
    camera.pan(-right, down);
  } else if (press_->button == Button::left) {
    camera.orbit(-right * kOrbitDegrees, down * kOrbitDegrees);
  } else {
    const double degrees = 2 * camera.camera().field_of_view;
    camera.look(right * degrees, -down * degrees);
  }
}

}  // namespace twinbit::viewer
