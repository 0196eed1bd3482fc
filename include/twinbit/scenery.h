// Generated things to look at, so that scenes need no download. Units are metres, and y is up.
#pragma once

#include <optional>
#include <string_view>

#include "twinbit/assembly.h"
#include "twinbit/mesh.h"

namespace twinbit {

/// What `scenery` makes: "box", "cylinder" and "sphere", which fill a cube of 1 m about the origin,
/// and "harbour" and "shipyard block".
std::vector<std::string> scenery_names();
/// `parts` asks for exactly so many, of a "shipyard block". Throws, and lists the names, for an
/// unknown one.
Assembly scenery(std::string_view name, std::optional<int64_t> parts = {});

/// In a ship's own axes: x forward, y up and z to starboard.
struct ShipModel {
  Mesh hull;      ///< Closed and coarse, for buoyancy.
  Assembly look;  ///< All that is seen, the hull too.
  double draft = 0;
  std::array<double, 3> center_of_mass{};
};

std::vector<std::string> ship_model_names();
/// `paint` is the hull's. Throws, and lists the names, for an unknown one.
ShipModel ship_model(std::string_view name, std::optional<Color> paint = {});

}  // namespace twinbit
