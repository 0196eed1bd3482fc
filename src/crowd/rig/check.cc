// Everything that the rest of the module assumes of a rig.
#include <algorithm>
#include <cmath>
#include <span>

#include "core/fail.h"
#include "crowd/model_plan.h"

namespace twinbit::detail {
namespace {

constexpr size_t kMostNodes = 16'384;
constexpr size_t kMostMorphWeights = 16'384;
constexpr size_t kMostClips = 65'536;
constexpr float kLongestTime = 1e6f;
constexpr float kLargestNumber = 1e9f;

/// A node, skin, mesh, texture, clip or mask, or one of its tracks or targets, for messages to
/// name.
struct Part {
  std::string_view kind;
  size_t index = 0;
  std::string_view name;
  std::string within = {};

  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> fault, Args&&... args) const {
    const std::string quoted = name.empty() ? "" : fmt::format(" '{}'", name);
    detail::refuse("rig: {} {}{}{}: {}", kind, index, quoted, within,
                   fmt::format(fault, std::forward<Args>(args)...));
  }

  void check_index(std::string_view what, int64_t value, std::string_view list, size_t size) const {
    if (value < 0 || value >= static_cast<int64_t>(size)) {
      refuse("its {} is {}, but there are {} {}", what, value, size, list);
    }
  }

  void check_length(std::string_view what, size_t length, size_t right) const {
    if (length != right) refuse("it has {} {}, and needs {}", length, what, right);
  }

  void check_numbers(std::string_view what, std::span<const float> numbers) const {
    for (const float number : numbers) {
      if (!(std::abs(number) <= kLargestNumber)) {
        refuse("{} in its {} is not a number within 10^9 of 0", number, what);
      }
    }
  }

  template <class Rows>
  void check_rows(std::string_view what, const Rows& rows) const {
    for (const auto& row : rows) check_numbers(what, row);
  }

  /// A list that is empty, or has a vector for each vertex.
  void check_per_vertex(std::string_view what, std::span<const std::array<float, 3>> vectors,
                        size_t vertices) const {
    if (!vectors.empty()) check_length(what, vectors.size(), vertices);
    check_rows(what, vectors);
  }
};

bool is_zero(std::span<const float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return number == 0; });
}

/// NaN is not.
bool is_from_0_to(float most, float number) {
  return number >= 0 && number <= most;
}

void check_count(std::string_view what, size_t count, size_t most) {
  if (count > most) refuse("rig: it has {} {}, and the limit is {}", count, what, most);
}

void check_node(const Rig& rig, const RigNode& node, const Part& part) {
  if (node.parent != -1) part.check_index("parent", node.parent, "nodes", rig.nodes.size());
  part.check_numbers("position", node.rest.position);
  part.check_numbers("rotation", node.rest.rotation);
  part.check_numbers("scale", node.rest.scale);
  if (is_zero(node.rest.rotation)) part.refuse("its rotation is a quaternion of length 0");
  if (node.matrix) part.check_rows("matrix", *node.matrix);
  part.check_numbers("morph weights", node.morph_weights);
}

/// Climbs from each node until it meets a climb: an earlier one reached a root, its own is a cycle.
void check_no_cycle(const Rig& rig) {
  std::vector<int> climbed_from(rig.nodes.size(), -1);
  for (int start = 0; start < std::ssize(rig.nodes); ++start) {
    int node = start;
    for (; node != -1 && climbed_from[node] == -1; node = rig.nodes[node].parent) {
      climbed_from[node] = start;
    }
    if (node != -1 && climbed_from[node] == start) {
      const Part part{"node", static_cast<size_t>(node), rig.nodes[node].name};
      part.refuse("it is its own ancestor, in a cycle of nodes");
    }
  }
}

void check_skin(const Rig& rig, const Skin& skin, const Part& part) {
  for (const int joint : skin.joints) part.check_index("joint", joint, "nodes", rig.nodes.size());
  if (!skin.inverse_binds.empty()) {
    part.check_length("inverse bind matrices", skin.inverse_binds.size(), skin.joints.size());
  }
  for (const Matrix3x4& bind : skin.inverse_binds) part.check_rows("inverse bind matrices", bind);
}

void check_influences(const Rig& rig, const RigMesh& mesh, const Part& part) {
  part.check_index("skin", mesh.skin, "skins", rig.skins.size());
  if (mesh.influences < (mesh.positions.empty() ? 0 : 1)) {
    part.refuse("it has a skin, so it needs 1 or more influences, not {}", mesh.influences);
  }
  const size_t influences = mesh.positions.size() * static_cast<size_t>(mesh.influences);
  part.check_length("joints", mesh.joints.size(), influences);
  part.check_length("weights", mesh.weights.size(), influences);
  for (const uint32_t joint : mesh.joints) {
    part.check_index("vertex's joint", joint, "joints in the skin",
                     rig.skins[mesh.skin].joints.size());
  }
  part.check_numbers("weights", mesh.weights);
  for (const float weight : mesh.weights) {
    if (weight < 0) part.refuse("a vertex's weight is {}, and must not be negative", weight);
  }
}

void check_paint(const Rig& rig, const Paint& paint, size_t vertices, const Part& part) {
  const Material& material = paint.material;
  part.check_numbers("colour", material.color);
  if (!is_from_0_to(1, material.roughness) || !is_from_0_to(1, material.metallic)) {
    part.refuse("its roughness is {} and its metallic {}, and both must be from 0 to 1",
                material.roughness, material.metallic);
  }
  if (material.texture != -1) {
    part.check_index("texture", material.texture, "textures", rig.textures.size());
  }
  if (!paint.texture_coordinates.empty()) {
    part.check_length("texture coordinates", paint.texture_coordinates.size(), vertices);
  }
  part.check_rows("texture coordinates", paint.texture_coordinates);
  part.check_per_vertex("colours", paint.colors, vertices);
}

void check_texture(const Rig& /*rig*/, const Texture& texture, const Part& part) {
  if (texture.width < 1 || texture.height < 1) {
    part.refuse("it is {}x{}, and needs a pixel", texture.width, texture.height);
  }
  part.check_length("bytes", texture.pixels.size(), size_t{3} * texture.width * texture.height);
}

void check_mesh(const Rig& rig, const RigMesh& mesh, const Part& part) {
  const size_t vertices = mesh.positions.size();
  part.check_index("node", mesh.node, "nodes", rig.nodes.size());
  part.check_rows("positions", mesh.positions);
  part.check_per_vertex("normals", mesh.normals, vertices);
  for (const auto& triangle : mesh.triangles) {
    part.check_index("triangle's corner", std::ranges::max(triangle), "vertices", vertices);
  }
  if (mesh.skin != -1) check_influences(rig, mesh, part);
  check_paint(rig, mesh.paint, vertices, part);

  const size_t weights = rig.nodes[mesh.node].morph_weights.size();
  if (!mesh.morph_targets.empty() && mesh.morph_targets.size() != weights) {
    part.refuse("it has {} morph targets, but its node has {} morph weights",
                mesh.morph_targets.size(), weights);
  }
  Part target = part;
  for (size_t i = 0; i < mesh.morph_targets.size(); ++i) {
    target.within = fmt::format(", morph target {}", i);
    target.check_per_vertex("positions", mesh.morph_targets[i].positions, vertices);
    target.check_per_vertex("normals", mesh.morph_targets[i].normals, vertices);
  }
}

size_t numbers_in_a_value(const RigNode& node, Channel channel, const Part& part) {
  switch (channel) {
    case Channel::position:
    case Channel::scale:
      return 3;
    case Channel::rotation:
      return 4;
    case Channel::morph_weights:
      return node.morph_weights.size();
  }
  part.refuse("{} is not a channel", static_cast<int>(channel));
}

void check_track(const RigNode& node, const Track& track, const Part& part) {
  if (track.interpolation < Interpolation::step ||
      track.interpolation > Interpolation::cubic_spline) {
    part.refuse("{} is not an interpolation", static_cast<int>(track.interpolation));
  }
  const bool cubic = track.interpolation == Interpolation::cubic_spline;
  const size_t width = numbers_in_a_value(node, track.channel, part);
  const size_t stride = cubic ? 3 * width : width;
  if (track.values.size() != track.times.size() * stride) {
    part.refuse("it has {} values, but its {} keys need {} each", track.values.size(),
                track.times.size(), stride);
  }
  part.check_numbers("values", track.values);
  for (size_t key = 0; key < track.times.size(); ++key) {
    const float time = track.times[key];
    if (!(std::abs(time) <= kLongestTime)) {
      part.refuse("the time of key {} is {}, and must be within 10^6 s of 0", key, time);
    }
    if (key > 0 && time < track.times[key - 1]) {
      part.refuse("its times fall at key {}, from {} to {}", key, track.times[key - 1], time);
    }
    const auto value = std::span(track.values).subspan(key * stride + (cubic ? width : 0), width);
    if (track.channel == Channel::rotation && is_zero(value)) {
      part.refuse("key {} is a quaternion of length 0", key);
    }
  }
}

void check_clip(const Rig& rig, const Clip& clip, const Part& part) {
  if (clip.duration && !is_from_0_to(kLongestTime, *clip.duration)) {
    part.refuse("its duration is {}, and must be from 0 to 10^6 s", *clip.duration);
  }
  Part track = part;
  for (size_t i = 0; i < clip.tracks.size(); ++i) {
    track.within = fmt::format(", track {}", i);
    track.check_index("node", clip.tracks[i].node, "nodes", rig.nodes.size());
    const RigNode& node = rig.nodes[clip.tracks[i].node];
    if (!node.name.empty()) track.within += fmt::format(" of node '{}'", node.name);
    check_track(node, clip.tracks[i], track);
  }
}

void check_mask(const Rig& rig, const Mask& mask, const Part& part) {
  part.check_length("weights", mask.weights.size(), rig.nodes.size());
  for (const float weight : mask.weights) {
    if (!is_from_0_to(1, weight)) part.refuse("a weight is {}, not from 0 to 1", weight);
  }
}

template <class Item>
void check_each(const Rig& rig, std::string_view kind, const std::vector<Item>& items,
                void (*check)(const Rig&, const Item&, const Part&)) {
  for (size_t i = 0; i < items.size(); ++i) check(rig, items[i], {kind, i, items[i].name});
}

}  // namespace

void check_rig(const Rig& rig) {
  check_count("nodes", rig.nodes.size(), kMostNodes);
  check_count("clips", rig.clips.size(), kMostClips);
  size_t morph_weights = 0;
  for (const RigNode& node : rig.nodes) morph_weights += node.morph_weights.size();
  check_count("morph weights", morph_weights, kMostMorphWeights);

  check_each(rig, "node", rig.nodes, check_node);
  check_no_cycle(rig);
  check_each(rig, "skin", rig.skins, check_skin);
  check_each(rig, "mesh", rig.meshes, check_mesh);
  check_each(rig, "texture", rig.textures, check_texture);
  check_each(rig, "clip", rig.clips, check_clip);
  check_each(rig, "mask", rig.masks, check_mask);
}

}  // namespace twinbit::detail
