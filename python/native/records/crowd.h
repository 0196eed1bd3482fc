// The records of twinbit.crowd.
#pragma once

#include "records/looks.h"
#include "twinbit/walkers.h"

namespace twinbit::python::records {

template <>
struct Choices<Channel> {
  static constexpr std::string_view kNames[] = {"position", "rotation", "scale", "morph_weights"};
};
template <>
struct Choices<Interpolation> {
  static constexpr std::string_view kNames[] = {"step", "linear", "cubic_spline"};
};
template <>
struct Choices<PoseOutput> {
  static constexpr std::string_view kNames[] = {"palette", "compact", "joints", "morph_weights"};
};
template <>
struct Choices<RootMotion> {
  static constexpr std::string_view kNames[] = {"as-authored", "travel", "in-place"};
};
template <>
struct Choices<Blend> {
  static constexpr std::string_view kNames[] = {"replace", "add", "add-from-rest"};
};
template <>
struct Choices<Arrangement> {
  static constexpr std::string_view kNames[] = {"scattered", "rows"};
};

void describe(auto& record, Transform& it) {
  record("crowd.Transform", it.position, it.rotation, it.scale);
}
void describe(auto& record, RigNode& it) {
  record("crowd.Node", it.name, Link{it.parent}, it.rest.position, it.rest.rotation, it.rest.scale,
         it.matrix, it.morph_weights);
}
void describe(auto& record, Skin& it) {
  record("crowd.Skin", it.joints, it.inverse_binds, it.name);
}
void describe(auto& record, MorphTarget& it) {
  record("crowd.MorphTarget", it.positions, it.normals);
}
void describe(auto& record, RigMesh& it) {
  const int64_t vertices = std::ssize(it.positions);
  record("crowd.RigMesh", it.positions, it.triangles, it.name, it.node, Link{it.skin}, it.normals,
         Table<uint32_t>{it.joints, vertices}, Table<float>{it.weights, vertices}, it.morph_targets,
         it.paint);
  if constexpr (std::is_same_v<decltype(record), FieldReader&>) {
    it.influences =
        it.positions.empty() ? 1 : static_cast<int>(it.joints.size() / it.positions.size());
    if (it.skin < 0 && it.joints.empty()) it.influences = 0;
  }
}
void describe(auto& record, Track& it) {
  record("crowd.Track", it.node, it.channel, it.times,
         Table<float>{it.values, std::ssize(it.times)}, it.interpolation);
}
void describe(auto& record, Clip& it) {
  record("crowd.Clip", it.name, it.tracks, it.duration);
}
void describe(auto& record, Mask& it) {
  record("crowd.Mask", it.name, it.weights);
}
void describe(auto& record, Rig& it) {
  record("crowd.Rig", it.nodes, it.skins, it.meshes, it.clips, it.masks, it.textures);
}
void describe(auto& record, ModelOptions& it) {
  record("crowd.Selection", it.meshes, it.skin, it.used_joints_only, it.attachments);
}
void describe(auto& record, PaletteEntry& it) {
  record("crowd.PaletteEntry", it.node, Link{it.skin}, Link{it.joint});
}
void describe(auto& record, Activity& it) {
  record("crowd.Activity", Link{it.clip}, it.share, it.speed);
}
void describe(auto& record, WalkersSpec& it) {
  record("crowd.walkers.WalkersSpec", it.count, it.clips, it.ground, it.elevation, it.placement,
         it.direction, it.scale, it.seed);
}

}  // namespace twinbit::python::records
