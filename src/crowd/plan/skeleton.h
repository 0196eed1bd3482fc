// A rig's nodes as the formulas take them: each a position, a rotation and a scale.
//
// The rig's own come first. A matrix that shears adds a parent for its node. A morph weight is one
// more node, whose x is the weight, so that it is sampled and blended by the same code.
#pragma once

#include <span>
#include <vector>

#include "crowd/plan/doubles.h"

namespace twinbit::detail::posing {

struct Bone {
  Step step;  ///< But for its parent's frame, which depends on the walk.
  int parent = -1;
  float most_scale = 1;  ///< Under any clips and layers.
  bool has_uniform_scale = true;
  double reach = 0;  ///< The length of its chain from the root, at rest, in its parent's units.
};

struct Skeleton {
  explicit Skeleton(const Rig& rig);

  /// These bones and their ancestors, by level.
  std::vector<int> needed_for(std::span<const int> wanted) const;

  std::vector<Bone> bones;
  std::vector<int> by_level;
  std::vector<int> first_morph_bone;  ///< For each of the rig's nodes.
  /// From a root down, always into the child that the most hangs from.
  std::vector<int> trunk;
  int unforked = 0;  ///< Its bones down to the first that another limb hangs from.
};

}  // namespace twinbit::detail::posing
