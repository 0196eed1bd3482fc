// A scene that runs: its ocean and ships, its crowds and its camera, on one clock.
//
//     World world(read_scene("harbour.toml"));
//     world.advance_to(12.5);
//     std::optional<Hit> hit = world.pick(ray_through(world.camera(), x, y, width, height));
//
// It draws nothing, and needs no GPU. twinbit/render.h draws it.
#pragma once

#include "twinbit/scene.h"

namespace twinbit {

/// What a ray meets first.
struct Hit {
  enum class Kind { water, ship, part };

  Kind kind = Kind::water;
  std::array<double, 3> position{};
  int index = -1;     ///< Into the scene's ships, or into its assemblies.
  int64_t part = -1;  ///< Into that assembly's parts, or the ship's.
  std::string name;   ///< The ship's or the part's.
};

/// Use one from a single thread at a time.
class World {
 public:
  /// At time 0. Ships leave foam, which `where` places, and have a `forecast` of 0.1 s unless they
  /// give one. Throws, naming the cause, if the scene is not sound.
  explicit World(Scene scene, const Placement& where = {});
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// With a look for every ship.
  const Scene& scene() const;
  double time() const;
  /// Throws if the time is before the last one.
  void advance_to(double time);

  /// Steer its ships, touch it, change its waves or move it, but do not step it.
  OceanSimulation& ocean();
  const OceanSimulation& ocean() const;
  /// One for each of the scene's crowds.
  std::span<Walkers> crowds();
  std::span<const Walkers> crowds() const;

  /// From the coordinates of a ship's look to the world's, at `time()`: three rows of four.
  std::array<double, 12> ship_matrix(int ship) const;
  /// The scene's camera, at `time()`. What the scene leaves open is chosen to keep its ships, parts
  /// and crowds in view. It follows a ship over the mean surface, and orbits clockwise from above.
  Camera camera() const;
  /// Characters do not stop the ray.
  std::optional<Hit> pick(const Ray& ray) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twinbit
