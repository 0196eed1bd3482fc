// The readers and the writer behind `read_mesh`, `read_assembly` and `write_mesh`.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "io/input_file.h"
#include "io/mesh/mesh_builder.h"
#include "twinbit/mesh_files.h"

namespace twinbit::detail {

Mesh read_gltf(InputFile& file, const std::filesystem::path& folder,
               const ReadMeshOptions& options);
Assembly read_gltf_assembly(InputFile& file, const std::filesystem::path& path,
                            const ReadMeshOptions& options);
MeshBuilder read_obj(InputFile& file, const ReadMeshOptions& options);
MeshBuilder read_ascii_stl(InputFile& file, const ReadMeshOptions& options);
MeshBuilder read_binary_stl(InputFile& file, const ReadMeshOptions& options);

/// `head` is the start of a text file, in lower case.
void refuse_lfs_pointer(std::string_view head);

/// Binary STL has no signature, but its count of triangles gives its size.
bool has_size_of_binary_stl(InputFile& file);

/// Refuses a mesh that is too large for the format.
void check_fits_glb(int64_t vertices, int64_t triangles);
/// For a mesh that fits and is valid, with unit normals.
void write_glb(const std::filesystem::path& path, std::span<const float> positions,
               std::span<const float> normals, std::span<const uint32_t> indices);

}  // namespace twinbit::detail
