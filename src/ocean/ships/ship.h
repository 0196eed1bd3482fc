// What never changes about a ship. Its vectors are in the ship's axes.
#pragma once

#include <optional>

#include "ocean/ships/hull.h"

namespace twinbit::detail::ships {

/// A number for each motion, along and about x, y and z.
struct Motions {
  Vector linear, angular;
};

/// Upright prisms of one cross-section that stand on the probes, in place of the hull.
struct Columns {
  std::vector<Vector> feet;
  std::vector<double> heights;
  double area = 0;
  double width = 0;
  Vector shift;  ///< From their centre of buoyancy at rest to the hull's.
};

struct Ship {
  ShipSummary summary;
  std::shared_ptr<const Hull> hull;
  std::optional<Columns> columns;
  double forecast = 0;  ///< The seconds that one `Forecast` spans. With 0, it has none.
  std::optional<Lattice> coarse_lattice;

  Vector center_of_mass;
  double waterline = 0;  ///< Its y.
  double gravity = 0;
  double water_weight = 0;  ///< Of a cubic metre.
  Motions inertia;
  Motions added_inertia;
  Motions damping;           ///< Force or torque, for each unit of speed.
  double hull_speed = 0;     ///< At which the resistance is twice its linear part.
  double response_rate = 0;  ///< Of the autopilot, in 1/s.
  double fastest_rate = 0;   ///< Of any oscillation or decay at rest, in 1/s.

  /// Null if it is probed at its columns' feet, or at each vertex.
  const Lattice* lattice() const {
    const std::optional<Lattice>& chosen = coarse_lattice ? coarse_lattice : hull->lattice;
    return chosen && !columns ? &*chosen : nullptr;
  }

  /// Where the water is asked for.
  const std::vector<Vector>& probes() const {
    if (columns) return columns->feet;
    return lattice() != nullptr ? lattice()->points() : hull->surface.vertices;
  }
};

/// The rate, in 1/s, at which the autopilot corrects the speed.
inline double throttle_rate(const Ship& ship) {
  return 2 * ship.response_rate;
}

Ship make_ship(const ShipSpec& spec, const Water& water, Hulls& hulls);

}  // namespace twinbit::detail::ships
