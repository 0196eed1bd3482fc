#pragma once

#include "controls/camera_control.h"
#include "controls/input.h"

namespace twinbit::viewer {

/// Turns the pointer's events into moves of the camera, and tells clicks from drags.
class Gestures {
 public:
  /// Returns whether the event ends a click. `height` is the window's. A drag that has begun goes
  /// on over the panel.
  bool handle(const InputEvent& event, bool is_over_panel, double height, CameraControl& camera);

 private:
  void drag_to(const InputEvent& event, double height, CameraControl& camera);

  std::optional<InputEvent> press_;  // It moves along with a drag.
  bool is_drag_ = false;
};

}  // namespace twinbit::viewer
