#pragma once

#include "render/records.h"
#include "twinbit/camera.h"

namespace twinbit::detail::render {

using glm::dvec2, glm::dvec3;

inline dvec3 vector_of(const std::array<double, 3>& parts) {
  return {parts[0], parts[1], parts[2]};
}

/// Fills in the camera and the shadows' cascades, for a frame whose sizes and sun are set.
void describe_views(const Camera& camera, FrameRecord& frame);

/// Whether any of a box, which is given from the eye, may be in the view.
bool may_see(const Viewpoint& view, vec3 least, vec3 most);

}  // namespace twinbit::detail::render
