// What a character is made of, as plain data: nodes, skins, meshes and clips. The terms and the
// conventions are glTF's: y is up, and times are in seconds.
//
// Read one with `read_rig` (twinbit/rig_files.h), or fill one from your own arrays. Then make a
// `Model` of it (twinbit/model.h), which checks it. Indices count into the rig's own lists.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "twinbit/material.h"
#include "twinbit/transform.h"

namespace twinbit {

struct RigNode {
  std::string name;
  int parent = -1;  ///< -1 for a root. Nodes may come in any order.
  Transform rest;
  /// In place of `rest`. It may mirror, and shear if no track moves the node.
  std::optional<Matrix3x4> matrix;
  /// At rest: one for each morph target of the node's meshes.
  std::vector<float> morph_weights;
};

struct Skin {
  std::string name;
  std::vector<int> joints;               ///< Nodes.
  std::vector<Matrix3x4> inverse_binds;  ///< One for each joint; if empty, the identity.
};

/// What a weight of 1 adds to each vertex. Either list may be empty.
struct MorphTarget {
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;
};

/// One glTF primitive at one node. Meshes are chosen by name, and several may share one.
struct RigMesh {
  std::string name;
  int node = 0;
  int skin = -1;  ///< With a skin, the node's own transform is ignored. -1 is rigid.
  std::vector<std::array<float, 3>> positions;
  std::vector<std::array<float, 3>> normals;  ///< If empty, smooth ones are made.
  std::vector<std::array<uint32_t, 3>> triangles;
  /// `influences` for each vertex, of a skinned mesh. Joints count into the skin's list. A vertex's
  /// weights are divided by their sum; if all are 0, its first joint takes all.
  int influences = 0;
  std::vector<uint32_t> joints;
  std::vector<float> weights;
  std::vector<MorphTarget> morph_targets;
  Paint paint;
};

enum class Channel { position, rotation, scale, morph_weights };

enum class Interpolation {
  step,
  linear,  ///< For a rotation, slerp the short way.
  cubic_spline,
};

/// Before its first key and after its last, a track holds that key. One with no keys is ignored.
struct Track {
  int node = 0;
  Channel channel = Channel::rotation;
  Interpolation interpolation = Interpolation::linear;
  /// They never fall. Of keys at one time, the last holds from then on.
  std::vector<float> times;
  /// For each key 3 numbers, 4 for a rotation, or one for each of the node's morph weights. A cubic
  /// spline has three such for each key: the in-tangent, the value and the out-tangent.
  std::vector<float> values;
};

struct Clip {
  std::string name;
  /// Channels with no track keep their rest values. Of two tracks of one channel, the last counts.
  std::vector<Track> tracks;
  std::optional<float> duration;  ///< The time of the last key, if absent.
};

/// How much of a layer each node takes.
struct Mask {
  std::string name;
  std::vector<float> weights;  ///< One for each node, from 0 to 1.
};

struct Rig {
  std::vector<RigNode> nodes;
  std::vector<Skin> skins;
  std::vector<RigMesh> meshes;
  std::vector<Clip> clips;
  std::vector<Mask> masks;
  std::vector<Texture> textures;
  std::vector<std::string> warnings;  ///< From `read_rig`, of the textures that it left out.
};

/// The index of the first with that name. Throws, and lists the names, if there is none.
int find_node(const Rig& rig, std::string_view name);
int find_mesh(const Rig& rig, std::string_view name);
int find_clip(const Rig& rig, std::string_view name);
int find_mask(const Rig& rig, std::string_view name);

/// Appends the clips of `from`, with their tracks matched by the nodes' names. Returns the names of
/// the animated nodes that `rig` lacks, whose tracks are left out. Throws, and changes nothing, if
/// a clip matches no node at all, or if a name leaves it unclear which node is meant.
std::vector<std::string> add_clips(Rig& rig, const Rig& from);

/// A mask, of the same name, that takes all of the named node and of what hangs from it.
Mask mask_below(const Rig& rig, std::string_view node);

/// A generated person, 1.8 m tall and facing +z, of 64 joints in 17 levels. Its clips are "walk",
/// "run", "idle" and "wave", each of 41 moving tracks; the first two move it forward. Its one mask
/// is "upper body".
Rig walking_figure();

}  // namespace twinbit
