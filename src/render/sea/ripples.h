// The waves that are only painted on. One texture holds an octave of them, and is laid over the sea
// at several scales.
#pragma once

#include "render/viewpoints.h"
#include "twinbit/sea.h"

namespace twinbit::detail::render {

/// Halves (side, side, 4), as `water_surface.glsl` reads them. The slopes' root mean square is 1.
Array<uint16_t> ripple_picture();

/// Fills in the octaves, and the rest of what shading takes from the sea's waves.
void describe_ripples(const Sea& sea, dvec3 eye, double time, FrameRecord& frame);

}  // namespace twinbit::detail::render
