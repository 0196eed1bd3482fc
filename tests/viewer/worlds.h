#pragma once

#include "twinbit/world.h"

namespace twinbit::viewer {

/// A barge that heads east from the origin on flat water, seen from the south.
inline Scene barge_scene() {
  return {.ocean = {.ships = {{.name = "barge", .size = {{20, 4, 8}}, .draft = 2, .speed = 5}}},
          .camera = {.position = {{0, 30, 40}}, .target = {{0, 0, 0}}}};
}

}  // namespace twinbit::viewer
