#include "crowd/plan/skeleton.h"

#include <algorithm>
#include <ranges>

#include "core/fail.h"
#include "crowd/plan/factors.h"

namespace twinbit::detail::posing {
namespace {

Bone bone_of(const Pose& rest, int parent, int node) {
  const Triple scale = rest.scale;
  return {{.rotation = rest.rotation,
           .position = rest.position,
           .scale = scale,
           .rotation_column = -1,
           .position_column = -1,
           .scale_column = -1,
           .mask_node = node},
          parent,
          std::max({std::abs(scale.x), std::abs(scale.y), std::abs(scale.z)}),
          is_uniform(scale)};
}

std::vector<bool> animated_nodes(const Rig& rig) {
  std::vector<bool> is_animated(rig.nodes.size());
  for (const Clip& clip : rig.clips) {
    for (const Track& track : clip.tracks) {
      if (track.channel != Channel::morph_weights && !track.times.empty())
        is_animated[track.node] = true;
    }
  }
  return is_animated;
}

Factors rest_of(const RigNode& node, int index, bool is_animated) {
  if (!node.matrix) return {pose_of(node.rest)};
  if (!is_animated) return factors_of(*node.matrix);
  if (const std::optional<Pose> pose = nearest_pose(*node.matrix)) return {*pose};
  refuse(
      "Model: node {} ('{}') has a matrix that shears, so no track can move it; put the shear in "
      "a node of its own",
      index, node.name);
}

std::vector<Bone> bones_of_nodes(const Rig& rig) {
  const std::vector<bool> is_animated = animated_nodes(rig);
  std::vector<Bone> bones(rig.nodes.size());
  for (int index = 0; index < std::ssize(rig.nodes); ++index) {
    const RigNode& node = rig.nodes[index];
    const auto [outer, inner] = rest_of(node, index, is_animated[index]);
    bones[index] = bone_of(outer, node.parent, index);
    if (!inner) continue;
    bones.push_back(bones[index]);
    bones[index] = bone_of({*inner, {0, 0, 0}, {1, 1, 1}}, std::ssize(bones) - 1, index);
  }
  return bones;
}

std::vector<int> breadth_first(const std::vector<Bone>& bones) {
  std::vector<int> order;
  std::vector<std::vector<int>> children(bones.size());
  for (int bone = 0; bone < std::ssize(bones); ++bone)
    (bones[bone].parent < 0 ? order : children[bones[bone].parent]).push_back(bone);
  for (size_t next = 0; next < order.size(); ++next) {
    const std::vector<int>& found = children[order[next]];
    order.insert(order.end(), found.begin(), found.end());
  }
  return order;
}

std::vector<int> trunk_of(const std::vector<Bone>& bones, const std::vector<int>& by_level) {
  // Both are shifted by one, to give the roots a parent.
  std::vector<int> weight(bones.size() + 1, 1);
  std::vector<int> heaviest_child(bones.size() + 1, -1);
  for (const int bone : by_level | std::views::reverse) {
    const int parent = bones[bone].parent + 1;
    weight[parent] += weight[bone + 1];
    int& heaviest = heaviest_child[parent];
    if (heaviest < 0 || weight[bone + 1] >= weight[heaviest + 1]) heaviest = bone;
  }
  std::vector<int> trunk;
  for (int bone = heaviest_child[0]; bone >= 0; bone = heaviest_child[bone + 1])
    trunk.push_back(bone);
  return trunk;
}

// A lone node, such as a mesh's, is no limb.
int unforked_of(const std::vector<Bone>& bones, const std::vector<int>& trunk) {
  std::vector<bool> has_child(bones.size());
  for (const Bone& bone : bones) {
    if (bone.parent >= 0) has_child[bone.parent] = true;
  }
  std::vector<int> limbs(bones.size());
  for (size_t index = 0; index < bones.size(); ++index) {
    if (has_child[index] && bones[index].parent >= 0) ++limbs[bones[index].parent];
  }
  const auto fork = std::ranges::find_if(trunk, [&](int bone) { return limbs[bone] > 1; });
  return static_cast<int>(fork - trunk.begin()) + 1;
}

}  // namespace

Skeleton::Skeleton(const Rig& rig) : bones(bones_of_nodes(rig)) {
  for (int node = 0; node < std::ssize(rig.nodes); ++node) {
    first_morph_bone.push_back(std::ssize(bones));
    for (const float weight : rig.nodes[node].morph_weights)
      bones.push_back(bone_of(pose_of({.position = {weight, 0, 0}}), -1, node));
  }
  by_level = breadth_first(bones);
  for (const int index : by_level) {
    Bone& bone = bones[index];
    const auto [x, y, z, w] = doubles_of(bone.step.position);
    bone.reach = std::sqrt(x * x + y * y + z * z);
    if (bone.parent < 0) continue;
    const Bone& parent = bones[bone.parent];
    bone.step.level = parent.step.level + 1;
    if (parent.most_scale > 0) bone.reach += parent.reach / parent.most_scale;
  }
  trunk = trunk_of(bones, by_level);
  std::erase_if(trunk, [&](int bone) { return bone >= std::ssize(rig.nodes); });
  unforked = unforked_of(bones, trunk);
}

std::vector<int> Skeleton::needed_for(std::span<const int> wanted) const {
  std::vector<bool> is_needed(bones.size());
  for (int bone : wanted) {
    for (; bone >= 0 && !is_needed[bone]; bone = bones[bone].parent) is_needed[bone] = true;
  }
  std::vector<int> needed;
  std::ranges::copy_if(by_level, std::back_inserter(needed),
                       [&](int bone) { return is_needed[bone]; });
  return needed;
}

}  // namespace twinbit::detail::posing
