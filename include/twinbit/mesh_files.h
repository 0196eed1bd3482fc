// Reading and writing triangle meshes.
//
//     Mesh hull = read_mesh("ship.glb", {.node = "hull"});
//     write_mesh("hull.glb", hull);
//     Assembly engine = read_assembly("engine.glb");
//
// docs/files.md has each format's rules and limits.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "twinbit/assembly.h"
#include "twinbit/mesh.h"

namespace twinbit {

struct ReadMeshOptions {
  /// Only what has this name: a glTF node with its children, an OBJ object or group, or a solid in
  /// an ASCII STL file. It stays where it is in the whole model.
  std::optional<std::string> node;
};

/// The triangles of a glTF, GLB, STL or OBJ file, packed in host memory, in the file's own axes and
/// units. For glTF, those of the default scene in world space. Vertices are not welded, and normals
/// are not read. There is at least one triangle, and all positions are finite.
///
/// Throws `bad_file`, `unsupported_file` or `file_system`, and `invalid_argument` for an unknown
/// node. Each message names the file.
Mesh read_mesh(const std::filesystem::path& path, const ReadMeshOptions& options = {});

/// The same files as named parts, with their materials. Each glTF mesh is a shape, which its nodes
/// and their instances share; skinned ones stand in their rest pose. Each solid of an STL file, and
/// each object or group of an OBJ file, is a part. There is at least one.
///
/// Throws as `read_mesh` does.
Assembly read_assembly(const std::filesystem::path& path, const ReadMeshOptions& options = {});

/// Writes a `.glb` file, whole or not at all. The views may be on any device and have any strides.
/// A mesh with no normals gets smooth ones.
void write_mesh(const std::filesystem::path& path, const Mesh& mesh);

}  // namespace twinbit
