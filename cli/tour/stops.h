// The tour has one stop for each module. Each has its file in this folder, and a line in
// commands/tour.cc.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "timing/measure.h"

namespace twinbit::cli {

/// Work that every device does, and a picture of its result.
struct Exhibit {
  Work work;
  std::string file_name;
  /// Makes the picture. Without it, the result is the picture.
  std::function<AnyArray(const AnyArray&)> draw;
};

struct Picture {
  std::string file_name;
  AnyArray pixels;
};

struct Stop {
  std::vector<Picture> inputs;
  std::vector<Exhibit> exhibits;
};

Stop image_stop();
Stop kernel_stop();
Stop ocean_stop();
Stop crowd_stop();
Stop paths_stop();
Stop text_stop();

}  // namespace twinbit::cli
