// Where a camera stands, and what it looks at, if the scene does not say.
#pragma once

#include "twinbit/scene.h"
#include "world/geometry.h"

namespace twinbit::detail::world {

class Framing {
 public:
  /// It chooses the side to look from by the subject as it is at the start, and keeps to that.
  Framing(const CameraSpec& spec, const Sun& sun, const Sea& sea, const Box& subject);

  /// With an empty subject, it shows the sea. The spec's points are offsets from `anchor`.
  Camera camera(const Box& subject, const Vector& anchor, double time) const;

 private:
  double distance_for(const Box& subject, const Vector& target) const;

  CameraSpec spec_;
  Vector forward_{};
  double least_height_ = 0;  // It is above the crests.
  double height_for_sea_ = 0;
};

}  // namespace twinbit::detail::world
