#pragma once

#include <set>
#include <span>

#include "controls/input.h"
#include "session.h"

namespace twinbit::viewer {

struct KeyHelp {
  const char* keys;
  const char* effect;
};

/// For the list on the screen.
std::span<const KeyHelp> key_help();

/// What the keys ask of the frame, and not of the session.
struct KeyRequests {
  bool toggles_panel = false;
  bool saves_picture = false;
  bool quits = false;
};

class Keyboard {
 public:
  /// A frame's events. While the user types into the panel, keys do nothing here.
  KeyRequests handle(std::span<const InputEvent> events, bool is_typing, double seconds,
                     Session& session);
  bool is_any_held() const { return !held_.empty(); }

 private:
  std::set<int> held_;
};

}  // namespace twinbit::viewer
