// What a moving ship leaves behind: rings, whose sum is a Kelvin wake, and a trail of foam.
// `OceanSimulation` keeps both for its ships. These are the parts, for ships that you move
// yourself.
//
//     wake.shed(water, {.x = x, .z = z, .velocity = {5, 0}}, time, step, rings);
//     Sea stirred = sea.with_rings(rings);
//     foam.step(water, {.x = x, .z = z, .velocity = {5, 0}}, step);
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "twinbit/sea.h"

namespace twinbit {

/// Where the middle of a hull is at the start of a step, and its velocity over the ground.
struct Course {
  double x = 0, z = 0;
  std::array<double, 2> velocity{};
};

struct HullSize {
  double length = 0, beam = 0, draft = 0;
};

/// Sheds one ship's rings. A copy goes on just as the original does.
struct Wake {
  HullSize hull;
  int source = kNoSource;  ///< It marks the rings.
  double due = 0;          ///< How far off the next ring is, as a share of the gap between two.

  /// Appends the rings that start within `seconds` after `time`. A ship sheds none below a Froude
  /// number of 0.1, by its speed through the water.
  void shed(const Water& water, const Course& course, double time, double seconds,
            std::vector<Ring>& rings);
};

/// Removes the rings that are gone by `time`, which changes no result from then on. Returns their
/// number.
int64_t drop_faded(std::vector<Ring>& rings, const Water& water, double time);

struct FoamSpec {
  int texels = 256;             ///< Along each side of the texture.
  std::optional<double> width;  ///< Of the square that it covers; if absent, 12 ship lengths.
  double half_life = 6;         ///< In seconds.
  /// The blur's standard deviation after one second, in metres; if absent, 1/12 of the beam.
  std::optional<double> spread;
};

/// Foam, from 0 to 1, in a square texture that is centred on a ship and drifts with the current.
/// Use one from a single thread at a time.
class FoamTrail {
 public:
  /// The texture lives on the device of `where`. If that is a stream, steps are queued on it.
  FoamTrail(const HullSize& hull, const FoamSpec& spec = {}, const Placement& where = {});
  ~FoamTrail();
  FoamTrail(FoamTrail&& other) noexcept;
  FoamTrail& operator=(FoamTrail&& other) noexcept;

  /// Follows the ship, fades the foam, stamps the stern's track and blurs. It allocates nothing.
  void step(const Water& water, const Course& course, double seconds);
  /// Waits for queued steps, and takes the texture to `where`. If it throws, nothing has changed.
  void move_to(const Placement& where);

  /// float32 (texels, texels), with rows along z. The next step leaves this array as it is.
  View<float> texture() const;
  /// Whether the ship has not yet left any, so that the texture need not be drawn.
  bool is_clear() const;
  /// Where the middles of the first and the last texel lie.
  Area area() const;

  /// For float32 (N, 3) positions from `origin`, as `displace` takes them, float32 (N) of foam:
  /// interpolated, and falling to 0 towards the texture's edge.
  Array<float> sample(const AnyView& positions, const Origin& origin = {}) const;
  /// The same, into a view, and queued if the steps are.
  void sample(const AnyView& positions, const Origin& origin, const AnyView& foam) const;

  /// As `Fleet`'s.
  std::vector<std::byte> save() const;
  void restore(std::span<const std::byte> saved);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twinbit
