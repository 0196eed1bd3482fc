// Ships that float on a `Sea`, with six degrees of freedom, on the CPU.
//
//     Fleet fleet({{.size = {{20, 4, 8}}, .draft = 2, .speed = 5}}, sea);
//     fleet.step(sea, 1. / 60);
//     ShipState barge = fleet.state(0);
//
// A ship's own axes are x forward, y up and z to starboard, from the middle of its hull's box. Its
// motion has the same bits on every machine, whatever other ships are in its fleet.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "twinbit/mesh.h"
#include "twinbit/sea.h"

namespace twinbit {

enum class HullKind { box, wigley, mesh };

/// A direction in a model's own coordinates.
enum class ModelAxis { plus_x, minus_x, plus_y, minus_y, plus_z, minus_z };

enum class BuoyancyMethod {
  hull,    ///< The pressure on each triangle, clipped at the surface.
  points,  ///< A column of water at each of a few probes.
};

/// Surge, sway, heave, roll, pitch and yaw, in that order.
using PerMotion = std::array<double, 6>;

struct ShipSpec {
  std::string name;

  HullKind hull = HullKind::box;
  /// The length, height and beam of a box or a Wigley hull, which need it.
  std::optional<std::array<double, 3>> size;
  /// For `HullKind::mesh`. It may be a whole model, with holes, masts and sails.
  Mesh mesh;
  std::optional<double> length;  ///< The mesh is scaled to it. Without it, its units are metres.
  ModelAxis up = ModelAxis::plus_y;
  /// If absent, the longer level axis, towards the end where the hull is narrower.
  std::optional<ModelAxis> forward;

  std::optional<double> mass;  ///< In kg. Give this or the draft; with neither, one is chosen.
  std::optional<double> draft;
  /// If absent, a uniform solid's. Any hull but a box is then trimmed level, and ballasted if need
  /// be.
  std::optional<std::array<double, 3>> center_of_mass;
  /// The radii of gyration about the ship's x, y and z. If absent, a uniform solid's.
  std::optional<std::array<double, 3>> gyration;
  std::optional<PerMotion> added_mass;  ///< A share of the mass or the inertia.
  std::optional<PerMotion> damping;     ///< A share of critical damping.

  std::array<double, 2> position{};  ///< The x and z of the centre of mass.
  /// The heading at the start. If absent, towards the route's first point, or else 0.
  std::optional<double> direction;
  /// The speed through the water to hold, on that heading or along the route. A ship with no speed
  /// or 0, no route and no thrust drifts.
  std::optional<double> speed;
  std::vector<std::array<double, 2>> route;  ///< Points x, z to pass. It stops at the last.
  std::optional<double> thrust;              ///< In newtons, in place of a speed or a route.
  std::optional<double> rudder;              ///< In degrees, up to 45. Positive is to starboard.

  /// If absent, `points` where some are given, and otherwise `hull`.
  std::optional<BuoyancyMethod> method;
  /// The probes, in the ship's axes. If there are none, six are placed under the hull.
  std::vector<std::array<double, 3>> points;
  /// If more than 0, the water is probed only once in so many seconds, up to 1, where the ship is
  /// about to be, and at 81 places at the most. 0.1 serves a game, at a small part of the cost.
  std::optional<double> forecast;
};

/// A ship as it floats level in calm water.
struct ShipSummary {
  std::string name;
  std::array<double, 3> size{};  ///< The length, height and beam of the hull's box.
  double draft = 0;
  double displacement = 0;        ///< In m^3.
  double mass = 0;                ///< In kg.
  double metacentric_height = 0;  ///< In roll. If it is negative, the ship heels over.
  std::array<double, 3> center_of_mass{};
  std::array<double, 3> gyration{};
  std::vector<std::string> warnings;  ///< What was repaired or chosen, and what looks wrong.
};

/// The attitude is yaw (as a direction), then pitch (bow up), then roll (starboard down), in
/// degrees. Vectors are in the world's axes.
struct ShipState {
  std::array<double, 3> position{};  ///< Of the centre of mass.
  double roll = 0, pitch = 0, yaw = 0;
  std::array<double, 3> velocity{};
  std::array<double, 3> angular_velocity{};  ///< In radians a second, by the right-hand rule.
};

/// In the world's axes, in newtons and newton metres, about the centre of mass.
struct Load {
  std::array<double, 3> force{};
  std::array<double, 3> torque{};
};

/// All that acts on a ship but its weight and its added mass.
struct ShipForces {
  Load buoyancy;
  Load damping;
  Load drive;  ///< Of the propeller and the rudder.
  Load total;
};

/// Ships, their states, and the time. Use one from a single thread at a time.
class Fleet {
 public:
  /// Sets each ship on the surface, moving with the water and at the speed it is to hold. Throws,
  /// naming the ship and the cause, if one cannot float. The device that `where` names probes the
  /// water, or else the CPU.
  Fleet(const std::vector<ShipSpec>& specs, const Sea& sea, double time = 0,
        const Placement& where = {});
  ~Fleet();
  Fleet(Fleet&& other) noexcept;
  Fleet& operator=(Fleet&& other) noexcept;

  /// These ships as they are now, and one more, which is set on the surface at `time()`.
  Fleet with_ship(const ShipSpec& spec, const Sea& sea) const;

  int size() const;
  double time() const;
  const ShipSummary& summary(int ship) const;
  ShipState state(int ship) const;
  /// From the mesh's own coordinates, or a built-in hull's, to the world's: three rows of four.
  std::array<double, 12> model_matrix(int ship) const;

  /// Moves all ships on by `seconds`, by the classical Runge-Kutta method, and allocates nothing. A
  /// ship for which that is too long takes it in parts. The sea may change between steps, but
  /// not its gravity or density. If it throws, no ship has moved.
  /// A ship does not feel rings whose source is its own number.
  void step(const Sea& sea, double seconds);
  /// From now on the water is probed under `where`.
  void move_to(const Placement& where);

  /// It also moves a route on, for a program that steps its ships itself.
  void set_state(int ship, const ShipState& state);
  /// Holds this speed, even 0. A route, a heading or a turned rudder stays in force; without one,
  /// the present heading is held.
  void set_speed(int ship, double speed);
  /// Steers for this heading, with the speed or the thrust as it is.
  void set_direction(int ship, double direction);
  void set_route(int ship, const std::vector<std::array<double, 2>>& route);
  /// Ends a held speed, and a heading or a route, which leaves the rudder amidships.
  void set_thrust(int ship, double thrust);
  /// Ends a heading or a route. The speed or the thrust stays.
  void set_rudder(int ship, double rudder);

  /// For a program with its own physics engine: the forces on a ship that is in `state`, under its
  /// present orders. No ship moves.
  ShipForces forces(int ship, const Sea& sea, const ShipState& state, double time);
  /// The same for all ships at once, which is faster.
  void forces(const Sea& sea, std::span<const ShipState> states, double time,
              std::span<ShipForces> results);

  /// The time, and each ship's state and orders, as bytes that any machine reads.
  std::vector<std::byte> save() const;
  /// From here on, the same steps give the same bits as they did after `save`. Throws, and changes
  /// nothing, if the bytes are damaged or are of other ships.
  void restore(std::span<const std::byte> saved);

 private:
  struct Parts;
  explicit Fleet(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace twinbit
