// Characters that walk about by themselves, each inside a polygon on level ground.
//
//     Walkers people(figure, {.count = 5000, .ground = {{0, 0}, {80, 0}, {80, 30}, {0, 30}}});
//     people.advance_to(time);
//     people.crowd().pose(stream, palettes);
//
// Where they are depends on the time alone, never on the frames in between, and is the same on
// every machine. A frame costs only those that turn or change their clip in it. They do not avoid
// each other.
#pragma once

#include "twinbit/crowd.h"

namespace twinbit {

/// One thing that characters do.
struct Activity {
  int clip = kRestPose;
  double share = 1;  ///< How often it is chosen, beside the others.
  /// In metres a second, for a clip that walks on the spot. If absent, the clip's own root motion.
  std::optional<double> speed;
};

enum class Arrangement { scattered, rows };

struct WalkersSpec {
  int64_t count = 100;
  /// If empty, the model's first clip, or its rest pose.
  std::vector<Activity> clips;
  /// The corners, as x and z, of a polygon that does not cross itself. If empty, a square about the
  /// origin with room for all.
  std::vector<std::array<double, 2>> ground;
  double elevation = 0;                            ///< The ground's y.
  Arrangement placement = Arrangement::scattered;  ///< At time 0.
  /// The heading at time 0, in degrees from +x towards +z. If absent, each has its own.
  std::optional<double> direction;
  double scale = 1;  ///< Of the model, which faces +z.
  uint64_t seed = 1;
};

/// Use one from a single thread at a time.
class Walkers {
 public:
  /// Throws, naming the cause, if the spec is not sound.
  Walkers(Model model, const WalkersSpec& spec);
  Walkers(Walkers&&) noexcept;
  Walkers& operator=(Walkers&&) noexcept;
  ~Walkers();

  /// Throws if the time is before the last one. The cost grows with the time that passes.
  void advance_to(double time);
  /// Adds or removes the last ones. The others go on as they were.
  void resize(int64_t count);

  /// The least and the greatest corner of a box around the ground and the height of those on it.
  std::array<std::array<double, 3>, 2> bounds() const;

  /// It has one kind, and character i is in row i. Pose it, but do not change it.
  Crowd& crowd();
  const Crowd& crowd() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twinbit
