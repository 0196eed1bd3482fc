// Reading animated characters. docs/files.md has the rules and the limits.
#pragma once

#include <filesystem>

#include "twinbit/rig.h"

namespace twinbit {

struct ReadRigOptions {
  /// Also reads the meshes' `paint` and the textures, which posing has no need of.
  bool paint = false;
};

/// All nodes, skins and animations of a glTF or GLB file, at the file's own indices. The meshes are
/// those of the default scene, by node index and then by primitive. Each has its node's name, or
/// else its glTF mesh's. Vertices keep the file's order.
///
/// Throws `bad_file`, `unsupported_file` or `file_system`. Each message names the file.
Rig read_rig(const std::filesystem::path& path, const ReadRigOptions& options = {});

}  // namespace twinbit
