#pragma once

#include <optional>

#include "session.h"

namespace twinbit::viewer {

/// The sliders for the sea, the sun, the ship and the amount of work.
class Settings {
 public:
  void show(Session& session);

 private:
  void show_load(Session& session);
  /// For changes that are too costly to make all along a drag: it returns the value at its end.
  std::optional<int> slide_and_release(const char* label, int value, int least, int most, int step);

  unsigned dragged_slider_ = 0;
  int dragged_value_ = 0;
};

}  // namespace twinbit::viewer
