#pragma once

#include "twinbit/assembly.h"
#include "twinbit/ships.h"

namespace twinbit::detail::world {

/// A look for a ship that floats: its hull, with a painted bottom, sides and a deck. The sides have
/// `color`, or else one that goes by the ship's number.
Assembly bare_hull(const ShipSpec& spec, const Fleet& fleet, int ship, std::optional<Color> color);

}  // namespace twinbit::detail::world
