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

Mesh read_by_content(const std::filesystem::path& path, const ReadMeshOptions& options) {
  InputFile file(path);
  if (file.size() == 0) bad_file("the file is empty");
  if (file.head(kGlbSignature.size()) == kGlbSignature) {
    return read_gltf(file, path.parent_path(), options);
  }
  // This comes before "solid", with which the comment of many a binary file begins.
  if (has_size_of_binary_stl(file)) return read_binary_stl(file, options);

  const std::string head = lower_case(trimmed(text_head(file)));
  if (head.starts_with('{')) return read_gltf(file, path.parent_path(), options);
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
  return detail::naming_file(path.string(), [&] { return detail::read_by_content(path, options); });
}

Assembly read_assembly(const std::filesystem::path& path, const ReadAssemblyOptions& options) {
  const Mesh mesh = read_mesh(path, {.node = options.node});
  Surface surface;
  for (int64_t at = 0; at < mesh.positions.count(); at += 3) {
    std::copy_n(mesh.positions.data() + at, 3, surface.positions.emplace_back().data());
  }
  for (int64_t at = 0; at < mesh.triangles.count(); at += 3) {
    std::copy_n(mesh.triangles.data() + at, 3, surface.triangles.emplace_back().data());
  }
  return {.shapes = {{path.stem().string(), {std::move(surface)}}}, .parts = {{}}};
}

}  // namespace twinbit
