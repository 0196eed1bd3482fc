#include "io/file_errors.h"
#include "io/gltf/glb_format.h"
#include "io/mesh/mesh_formats.h"
#include "io/text/scanning.h"
#include "io/text/text_file.h"

namespace twinbit {
namespace detail {
namespace {

bool has_obj_vertex(std::string_view text) {
  Lines lines(text);
  while (std::optional<std::string_view> line = lines.next()) {
    if (take_word(*line) == "v") return true;
  }
  return false;
}

/// Nothing for glTF, which is more than triangles.
std::optional<MeshBuilder> read_by_content(InputFile& file, const std::filesystem::path& path,
                                           const ReadMeshOptions& options) {
  if (file.size() == 0) bad_file("the file is empty");
  if (file.head(kGlbSignature.size()) == kGlbSignature) return std::nullopt;
  // This comes before "solid", with which the comment of many a binary file begins.
  if (has_size_of_binary_stl(file)) return read_binary_stl(file, options);

  const std::string head = lower_case(trimmed(text_head(file)));
  if (head.starts_with('{')) return std::nullopt;
  if (head.starts_with("solid")) return read_ascii_stl(file, options);
  refuse_lfs_pointer(head);
  // The name decides for the two formats that have no signature.
  const std::string ending = lower_case(path.extension().string());
  if (has_obj_vertex(head) || ending == ".obj") return read_obj(file, options);
  if (head.empty() && ending == ".stl") return read_binary_stl(file, options);
  unsupported("it is not a glTF, GLB, STL or OBJ file; export the model as one of those");
}

}  // namespace

void refuse_lfs_pointer(std::string_view head) {
  if (head.starts_with("version ") && head.find("git-lfs") != std::string_view::npos) {
    unsupported("it is a Git LFS pointer, and not the model; run git lfs pull");
  }
}

}  // namespace detail

Mesh read_mesh(const std::filesystem::path& path, const ReadMeshOptions& options) {
  using namespace detail;
  return naming_file(path.string(), [&] {
    InputFile file(path);
    const std::optional<MeshBuilder> triangles = read_by_content(file, path, options);
    return triangles ? triangles->finish(options) : read_gltf(file, path.parent_path(), options);
  });
}

Assembly read_assembly(const std::filesystem::path& path, const ReadMeshOptions& options) {
  using namespace detail;
  return naming_file(path.string(), [&] {
    InputFile file(path);
    const std::optional<MeshBuilder> triangles = read_by_content(file, path, {options.node});
    Assembly assembly = triangles ? triangles->finish_assembly({options.node})
                                  : read_gltf_assembly(file, path, options);
    for (PartShape& shape : assembly.shapes) {
      if (shape.name.empty()) shape.name = path.stem().string();
    }
    return assembly;
  });
}

}  // namespace twinbit
