// A sea, its ships, their wakes and foam, and touches of the water, stepped together from time 0.
//
//     OceanSimulation ocean({.sea = sea, .ships = {barge, dinghy}});
//     ocean.advance_to(time);
//     sea_grid(stream, ocean.sea(), area, time, vertices);
//     ShipState dinghy = ocean.fleet().state(1);
//
// The same spec and the same calls give the same bits on every machine.
#pragma once

#include "twinbit/ships.h"
#include "twinbit/wake.h"

namespace twinbit {

struct OceanSpec {
  SeaSpec sea;
  std::vector<ShipSpec> ships;
  std::vector<Ring> touches;     ///< At any times.
  double step = 1. / 60;         ///< In seconds.
  bool wakes = true;             ///< Whether ships shed rings, which rock all other ships.
  std::optional<FoamSpec> foam;  ///< If given, each ship has a trail.
};

/// Use one from a single thread at a time. Any thread may use a copy of its `sea()`.
class OceanSimulation {
 public:
  /// `where` places the foam, as for `FoamTrail`. Ships move on the CPU, within its thread limit.
  explicit OceanSimulation(const OceanSpec& spec, const Placement& where = {});
  ~OceanSimulation();
  OceanSimulation(OceanSimulation&& other) noexcept;
  OceanSimulation& operator=(OceanSimulation&& other) noexcept;

  /// When the current step begins: the count of steps so far, times their length.
  double time() const;
  void step();
  /// Takes steps until `time` is within the current one. A time that falls short of a step's start
  /// by mere rounding counts as that start. Throws if the time is before the current step.
  void advance_to(double time);
  /// Goes on under `where`, with all its state, and so with the same bits. If it throws, some
  /// trails may have moved, and none is harmed.
  void move_to(const Placement& where);

  /// The waves and all rings, for any time within the current step. A ship's rings have its number
  /// as their source.
  const Sea& sea() const;
  /// The ships at `time()`. Give them orders through it, but do not step or restore it.
  Fleet& fleet();
  const Fleet& fleet() const;
  /// Throws if the spec has no foam.
  const FoamTrail& foam(int ship) const;

  /// Sets one more ship on the water, and returns its number. A refused ship changes nothing.
  int add_ship(const ShipSpec& spec);
  /// Adds a ring, which starts at its own time or at `time()`, whichever is later.
  void touch(Ring ring);
  /// Replaces the waves, as with `Sea::fade`. The water must be the same. `save` leaves them out.
  void set_waves(const Sea& waves);

  /// All that steps and touches have changed, as bytes that any machine reads.
  std::vector<std::byte> save() const;
  /// From here on, the same calls give the same bits as they did after `save`. Throws, and changes
  /// nothing, if the bytes are damaged or are of another spec.
  void restore(std::span<const std::byte> saved);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twinbit
