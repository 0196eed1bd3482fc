#pragma once

#include <deque>

#include "twinbit/render.h"

namespace twinbit::viewer {

struct FrameCost {
  FrameReport times;
  double host_seconds = 0;  ///< Of advancing the world and queueing the frame.
  double whole_seconds = 0;
  vulkan::Traffic traffic;
};

/// The latest frames' times as stacked bars, with their means and the bytes moved.
class FrameGraph {
 public:
  void add(const FrameCost& cost);
  void show() const;

 private:
  void show_bars() const;

  std::deque<FrameCost> frames_;
};

}  // namespace twinbit::viewer
