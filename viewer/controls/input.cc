#include "controls/input.h"

namespace twinbit::viewer {

std::vector<InputEvent> InputQueue::take_frame() {
  using Kind = InputEvent::Kind;
  std::vector<InputEvent> taken;
  bool has_moved = false;
  while (!events_.empty()) {
    const Kind kind = events_.front().kind;
    // A slider must see the end of a drag while the button is still down.
    if (kind == Kind::release && has_moved) break;
    has_moved = has_moved || kind == Kind::move;
    taken.push_back(events_.front());
    events_.pop_front();
    if (kind == Kind::press || kind == Kind::release) break;
  }
  return taken;
}

}  // namespace twinbit::viewer
