// What a `Model` is a handle to.
#pragma once

#include "twinbit/model.h"

namespace twinbit::detail {

struct ClipTables;
struct SkinTables;
struct Walk;

struct ModelPlan {
  std::shared_ptr<const Rig> rig;  ///< It has passed `check_rig`.
  std::vector<PaletteEntry> palette;
  std::vector<int> meshes;
  std::vector<int> morphed_nodes;
  ModelSummary summary;
  std::shared_ptr<const ClipTables> clips;
  /// By `PoseOutput`. The compact one is null if the rig does not allow it.
  std::array<std::shared_ptr<const Walk>, 4> walks;
  std::shared_ptr<const SkinTables> skin;
};

/// Throws, naming the part and the cause, unless the rig is sound and within the limits.
void check_rig(const Rig& rig);

/// The palette entry's inverse bind matrix, or the identity.
Matrix3x4 inverse_bind_of(const Rig& rig, const PaletteEntry& entry);

/// Of a plan whose rig, palette, meshes and morphed nodes are set. The palette has each joint that
/// a chosen vertex follows, and an entry with no skin for the node of each chosen rigid mesh.
std::shared_ptr<const SkinTables> make_skin_tables(const ModelPlan& plan);

}  // namespace twinbit::detail
