#pragma once

#include "panel/frame_graph.h"
#include "panel/settings.h"

namespace twinbit::viewer {

/// All that lies over the picture: settings on the left, the device, the graph and the keys on the
/// right, and notices at the bottom.
class Panels {
 public:
  void show(Session& session);
  /// A problem with the scene's file shows even while they are hidden.
  void toggle() { is_hidden_ = !is_hidden_; }
  FrameGraph& graph() { return graph_; }

 private:
  Settings settings_;
  FrameGraph graph_;
  bool is_hidden_ = false;
};

}  // namespace twinbit::viewer
