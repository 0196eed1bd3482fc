// What a renderer may take for granted of a world's scene.
#pragma once

#include <string_view>

#include "twinbit/scene.h"

namespace twinbit::detail::world {

/// NaN fails these too.
void check_within(std::string_view subject, const char* what, double value, double least,
                  double most);
void check_point(std::string_view subject, const char* what, const std::array<double, 3>& point);

/// Of all but the ocean and the walkers, which check their own specs.
void check_scene(const Scene& scene);

}  // namespace twinbit::detail::world
