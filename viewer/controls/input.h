#pragma once

#include <deque>
#include <vector>

namespace twinbit::viewer {

enum class Button { left, right, middle };

struct InputEvent {
  enum class Kind { move, press, release, scroll, key_down, key_repeat, key_up };

  Kind kind = Kind::move;
  double x = 0, y = 0;  ///< Where the pointer is, in the window's coordinates.
  Button button = Button::left;
  int key = 0;  ///< As GLFW numbers it.
  bool shift = false;
  double notches = 0;  ///< Of the wheel, away from the user.
};

/// ImGui sees only one state of the pointer in a frame. So that no click is lost or misplaced
/// however slow frames are, events wait here, and a frame gets at most one change of a button.
class InputQueue {
 public:
  void push(const InputEvent& event) { events_.push_back(event); }
  bool empty() const { return events_.empty(); }
  std::vector<InputEvent> take_frame();

 private:
  std::deque<InputEvent> events_;
};

}  // namespace twinbit::viewer
