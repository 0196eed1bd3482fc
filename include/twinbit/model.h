// A rig made ready to animate, and its poses at any times.
//
//     Model fox(read_rig("fox.glb"));
//     Array<float> palettes = pose(fox, times, {.clip = fox.clip("Run")}, gpu);  // (N, P, 3, 4)
//
// twinbit/skinning.h turns palettes into vertices and bounds. twinbit/crowd.h keeps characters that
// each have their own clips and place. docs/crowds.md has the rules and the limits.
#pragma once

#include <memory>
#include <span>

#include "twinbit/array.h"
#include "twinbit/rig.h"

namespace twinbit {

namespace detail {
struct ModelPlan;
}

/// The clip in which every node is at rest.
inline constexpr int kRestPose = -1;

/// What a model's palette holds. By default: the joints of each skin, in their order, and then the
/// node of each rigid mesh. Nodes that the palette does not depend on cost nothing.
struct ModelOptions {
  /// Only the meshes of these names, and the skins that they use.
  std::optional<std::vector<std::string>> meshes;
  /// Only this skin, and its meshes.
  std::optional<int> skin;
  /// Leaves out the joints that none of the chosen meshes' vertices follows.
  bool used_joints_only = false;
  /// Nodes whose world matrices end the palette.
  std::vector<std::string> attachments;
};

struct PaletteEntry {
  int node = 0;
  int skin = -1;   ///< -1 for a rigid mesh's node, or an attachment.
  int joint = -1;  ///< In the skin's list.
};

struct ClipSummary {
  double duration = 0;
  int moving_tracks = 0;  ///< Those that are left when constant ones are folded.
  int root = -1;          ///< The node that root motion follows, if it goes anywhere.
};

struct ModelSummary {
  int nodes = 0;   ///< Those that the palette depends on.
  int levels = 0;  ///< Their longest chain.
  int64_t vertices = 0;
  int morph_weights = 0;
  /// Whether all scales are uniform and nothing shears, as a compact palette needs.
  bool allows_compact = false;
  std::vector<ClipSummary> clips;
};

/// A cheap handle to tables that never change. Any thread may use it.
class Model {
 public:
  /// Throws, naming the cause, if the rig is not sound.
  explicit Model(Rig rig, const ModelOptions& options = {});
  /// The same rig with other options. It shares the clips' tables.
  Model with(const ModelOptions& options) const;

  const Rig& rig() const;
  const ModelSummary& summary() const;
  std::span<const PaletteEntry> palette() const;
  /// The chosen ones of the rig's meshes, in order. Their vertices follow one another.
  std::span<const int> meshes() const;
  /// The nodes of those that have morph weights, in order. Their weights follow one another.
  std::span<const int> morphed_nodes() const;

  int node(std::string_view name) const { return find_node(rig(), name); }
  int clip(std::string_view name) const { return find_clip(rig(), name); }
  int mask(std::string_view name) const { return find_mask(rig(), name); }

  /// How far a looping clip carries a character over the ground, and turns it, between two of its
  /// times, as seen from where it stands at the first.
  Transform root_motion(int clip, double from, double to) const;

  const detail::ModelPlan& plan() const { return *plan_; }

 private:
  explicit Model(std::shared_ptr<const detail::ModelPlan> plan) : plan_(std::move(plan)) {}

  std::shared_ptr<const detail::ModelPlan> plan_;
};

/// What is written for each character, as float32. P is the size of the model's palette.
enum class PoseOutput {
  palette,  ///< (P, 3, 4): each node's world matrix times its inverse bind matrix.
  /// (P, 8): the same as a quaternion (x, y, z, w), a position and a scale.
  compact,
  joints,         ///< (P, 3, 4): the world matrices alone.
  morph_weights,  ///< (M)
};

/// The shape of that output for `characters`.
Shape pose_shape(const Model& model, PoseOutput output, int64_t characters);

/// What becomes of the way that a clip's root goes over the ground, from its start to its end.
enum class RootMotion {
  as_authored,  ///< It starts afresh in each loop.
  travel,       ///< Each loop goes on from where the last one ended.
  in_place,     ///< It is taken out, at a steady rate. The sway about it stays.
};

struct PoseOptions {
  int clip = kRestPose;
  bool loop = true;  ///< Otherwise times are clamped to the clip.
  RootMotion root_motion = RootMotion::as_authored;
  PoseOutput output = PoseOutput::palette;
};

/// One character for each of `times`, which are float32 or float64 (N), within 10^9 s of 0. The
/// result is on the times' device, or on the stream's.
Array<float> pose(const Model& model, const AnyView& times, const PoseOptions& options = {},
                  const Placement& where = {});
/// The same into `poses`. The times are read on the host, within the call.
void pose(const Placement& where, const Model& model, const AnyView& times, const AnyView& poses,
          const PoseOptions& options = {});

}  // namespace twinbit
