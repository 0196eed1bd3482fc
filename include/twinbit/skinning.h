// From a model's palettes to its vertices, and to boxes around them, on any device.
//
//     Skinned posed = skin(fox, {.palettes = palettes});
#pragma once

#include "twinbit/model.h"

namespace twinbit {

/// Poses of one model, as `pose` and `Crowd::pose` write them. They, and the vertices that they
/// give, must be finite. In a palette, numbers below 2^-64 count as 0, as do coordinates and
/// weights below 2^-39.
struct Poses {
  AnyView palettes;       ///< (N, P, 3, 4), or compact: (N, P, 8).
  AnyView morph_weights;  ///< (N, M). If it is no array, the weights are at rest.
};

/// In world space. V counts the vertices of the model's meshes, one mesh after another.
struct Skinned {
  View<float> positions;  ///< (N, V, 3)
  View<float> normals;    ///< (N, V, 3), of unit length.
};

/// Morphs each vertex, and then moves it by the weighted sum of its joints' matrices. Normals go by
/// that sum's inverse transpose; one that a scale of 0 leaves no direction is only morphed. The
/// result is on the palettes' device, or on the stream's.
Skinned skin(const Model& model, const Poses& poses, const Placement& where = {});
/// The same into `skinned`, which may be two fields of one vertex buffer. Normals that are no array
/// are not computed.
void skin(const Placement& where, const Model& model, const Poses& poses, const Skinned& skinned);

/// float32 (N, 2, 3): the least and the greatest corner of a box that holds all that `skin` would
/// give. It is made from a box for each joint, so its cost does not grow with the vertices. For a
/// model with no meshes, it holds the origins of the palette's nodes.
Array<float> pose_bounds(const Model& model, const Poses& poses, const Placement& where = {});
void pose_bounds(const Placement& where, const Model& model, const Poses& poses,
                 const AnyView& boxes);

}  // namespace twinbit
