// The walking figure's skeleton.
#include "crowd/rig/figure.h"

#include "core/float_mode.h"

namespace twinbit {
namespace detail::figure {
namespace {

/// A rig whose nodes are all joints of one skin, and are given by their places in the world.
class Skeleton {
 public:
  int add(std::string name, int parent, Vector place) {
    const int node = static_cast<int>(places_.size());
    RigNode& added = rig_.nodes.emplace_back();
    added.name = std::move(name);
    added.parent = parent;
    added.rest.position = floats(parent < 0 ? place : place - places_[parent]);
    places_.push_back(place);
    const auto [x, y, z] = floats(Vector{} - place);
    skin_.joints.push_back(node);
    skin_.inverse_binds.push_back({{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}}});
    return node;
  }

  Rig finish() && {
    rig_.skins.push_back(std::move(skin_));
    return std::move(rig_);
  }

 private:
  Rig rig_;
  Skin skin_{"figure", {}, {}};
  std::vector<Vector> places_;
};

void add_limbs(Skeleton& skeleton, const Side& side, int hips, int chest) {
  const auto add = [&](std::string_view part, int parent, Vector left) {
    return skeleton.add(side.joint(part), parent, side.place(left));
  };
  int joint = add("Thigh", hips, kHip);
  joint = add("Shin", joint, kKnee);
  joint = add("Foot", joint, kAnkle);
  add("Toes", joint, kBall);

  joint = add("Shoulder", chest, {0.03, 1.43, 0});
  joint = add("Arm", joint, {0.19, 1.41, 0});
  joint = add("ArmTwist", joint, {0.205, 1.28, 0});
  joint = add("Forearm", joint, {0.218, 1.15, 0});
  joint = add("ForearmTwist", joint, {0.222, 1.02, 0});
  const int hand = add("Hand", joint, {0.225, 0.90, 0});
  const int palm = add("Palm", hand, {0.225, 0.85, 0});
  for (const Finger& finger : kFingers) {
    joint = &finger == kFingers.data() ? hand : palm;
    for (int bone = 0; bone < 3; ++bone) {
      joint =
          add(finger.name + std::to_string(bone + 1), joint, finger.knuckle + finger.bone * bone);
    }
  }
}

Rig make_skeleton() {
  Skeleton skeleton;
  const int hips = skeleton.add("Hips", skeleton.add("Root", -1, {}), kPelvis);
  int joint = hips;
  for (int i = 1; i <= 4; ++i) {
    joint = skeleton.add("Spine" + std::to_string(i), joint, {0, kPelvis.y + 0.07 * i, 0});
  }
  const int chest = skeleton.add("Chest", joint, {0, 1.33, 0});
  const int head = skeleton.add("Head", skeleton.add("Neck", chest, {0, 1.47, 0}), {0, 1.56, 0});
  skeleton.add("Jaw", head, {0, 1.60, 0.02});
  skeleton.add("Ponytail2", skeleton.add("Ponytail1", head, {0, 1.71, -0.115}), {0, 1.61, -0.16});
  for (const Side& side : {kLeft, kRight}) add_limbs(skeleton, side, hips, chest);
  return std::move(skeleton).finish();
}

}  // namespace
}  // namespace detail::figure

Rig walking_figure() {
  const detail::StandardFloatMode mode;
  Rig rig = detail::figure::make_skeleton();
  rig.meshes = detail::figure::make_meshes(rig);
  rig.clips = detail::figure::make_clips(rig);
  rig.masks.emplace_back(mask_below(rig, "Spine2")).name = "upper body";
  return rig;
}

}  // namespace twinbit
