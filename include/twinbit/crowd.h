// Many characters, each with its own clips, time and place.
//
//     Crowd crowd({knight, horse});
//     Character hero = crowd.spawn(0, {.position = {3, 0, 7}});
//     crowd.play(hero, {.clip = knight.clip("Run"), .fade = 0.2});
//
//     crowd.set_time(now);             // in each frame
//     crowd.pose(stream, palettes);
//
// A device keeps its own copy of the characters, and is sent only those that changed. Clips, fades
// and root motion go on there by themselves. Time is counted in integers, so a pose depends on the
// crowd's time and on the changes that were made, and never on the frames in between.
#pragma once

#include "twinbit/model.h"

namespace twinbit {

/// Names a character until it is removed. No other is ever given the same name.
struct Character {
  int32_t slot = -1;
  uint32_t generation = 0;

  bool operator==(const Character&) const = default;
};

/// A clip that starts at the crowd's present time.
struct Playback {
  int clip = kRestPose;
  double start = 0;  ///< Where in the clip it begins, in seconds.
  double speed = 1;  ///< From -64 to 64.
  bool loop = true;  ///< Otherwise it holds its end.
  RootMotion root_motion = RootMotion::as_authored;
  double fade = 0;  ///< The seconds in which it takes over.
};

enum class Blend {
  replace,        ///< Goes from the pose beneath towards the clip's, by slerp.
  add,            ///< Adds how the clip differs from its own start.
  add_from_rest,  ///< Adds how the clip differs from the rest pose.
};

/// A clip on top of what a character plays.
struct Layer {
  /// It can travel only if it replaces. It fades in from a weight of 0.
  Playback playback;
  float weight = 1;  ///< From 0 to 1.
  Blend blend = Blend::replace;
  std::optional<int> mask;
};

/// How a character goes, beside its clips' root motion.
struct Steering {
  /// In degrees from +x towards +z, about its own y, from -180 to 180. Its way bends into an arc.
  double turn = 0;
  double seconds = 0;  ///< That the turn takes, up to 30,000. Then it goes straight on.
  double speed = 0;    ///< Along its own +z, in the model's units, for clips that stay on the spot.
};

/// Threads may share one only to call its const functions.
class Crowd {
 public:
  static constexpr int kLayers = 4;

  /// A model's index in this list is a character's *kind*.
  explicit Crowd(std::vector<Model> kinds);
  Crowd(Crowd&&) noexcept;
  Crowd& operator=(Crowd&&) noexcept;
  ~Crowd();

  std::span<const Model> kinds() const;
  /// Makes room for so many characters of a kind, each with so many clips at once, a fade's two and
  /// the layers all counted. Within that room, no change and no frame allocates.
  void reserve(int kind, int64_t characters, int clips = 4);

  /// Seconds, within 10^9 of 0. It may go back, but changes are not undone.
  void set_time(double time);
  double time() const;

  /// It stands in the rest pose.
  Character spawn(int kind, const Transform& place = {});
  /// The last character of its kind takes its row.
  void remove(Character character);
  bool has(Character character) const;
  int64_t count(int kind) const;
  int kind_of(Character character) const;
  /// Its index in its kind's poses.
  int64_t row_of(Character character) const;
  Character at_row(int kind, int64_t row) const;

  void set_place(Character character, const Transform& place);
  /// From the present time on, in place of its last steering.
  void steer(Character character, const Steering& steering);
  /// With the way that it has travelled by root motion and steering.
  Transform place(Character character) const;

  /// Fades from whatever it plays now. Four clips may overlap so; a fifth cuts the oldest.
  void play(Character character, const Playback& playback);
  /// Of the clip that it was last told to play, which goes on from where it is.
  void set_speed(Character character, double speed);
  /// The seconds into that clip, loops included.
  double clip_time(Character character) const;

  /// Layers apply in the order of their indices, from 0 to `kLayers` - 1.
  void set_layer(Character character, int index, const Layer& layer);
  /// Goes from the layer's present weight to `weight`, in `fade` seconds.
  void fade_layer(Character character, int index, float weight, double fade = 0);
  void remove_layer(Character character, int index);

  /// The poses at the present time: an array for each kind, in the shape that `pose_shape` gives.
  /// They are on the CPU, or on the stream's device.
  std::vector<Array<float>> pose(PoseOutput output = PoseOutput::palette,
                                 const Placement& where = {});
  /// The same into `poses`. Each may have more rows than there are characters; those are left
  /// alone.
  void pose(const Placement& where, ViewList poses, PoseOutput output = PoseOutput::palette);

  /// One character's pose, computed on this thread with the same bits, at the present time or at
  /// another. Changes are not undone for that. `pose` is as long as a row of the above.
  void pose_one(Character character, std::span<float> pose, PoseOutput output = PoseOutput::palette,
                std::optional<double> time = {}) const;
  /// Likewise, the world matrix of any one node, from its ancestors alone.
  Matrix3x4 node_matrix(Character character, int node, std::optional<double> time = {}) const;

  /// The bytes that the last `pose` sent to its device.
  int64_t bytes_sent() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace twinbit
