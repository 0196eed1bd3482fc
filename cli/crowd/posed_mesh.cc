#include "crowd/posed_mesh.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

namespace twinbit::cli {
namespace {

/// More would pass the 4 GiB of a GLB file.
constexpr int64_t kMostVertices = int64_t{1} << 27;
/// From one character to the next, in widths of all their poses together.
constexpr float kSpacing = 1.25F;

/// The palette's entry that a mesh goes with: its node, or its first vertex's heaviest joint.
int64_t entry_of(const Model& model, const RigMesh& mesh) {
  const auto weights = std::span(mesh.weights).first(mesh.skin < 0 ? 0 : mesh.influences);
  const auto is_it = [&](const PaletteEntry& entry) {
    if (entry.skin != mesh.skin) return false;
    if (mesh.skin < 0) return entry.node == mesh.node;
    return std::cmp_equal(entry.joint,
                          mesh.joints[std::ranges::max_element(weights) - weights.begin()]);
  };
  return std::ranges::find_if(model.palette(), is_it) - model.palette().begin();
}

bool mirrors(const View<float>& matrix) {
  double determinant = 0;
  for (int column = 0; column < 3; ++column) {
    const int next = (column + 1) % 3;
    const int last = (column + 2) % 3;
    determinant += matrix(0, column) * (double{matrix(1, next)} * matrix(2, last) -
                                        double{matrix(1, last)} * matrix(2, next));
  }
  return determinant < 0;
}

// A mirror turns the corners' order round, and the file has no matrix left to say so.
Array<uint32_t> triangles_of(const Posing& posing, int64_t triangles_each) {
  const Model& model = posing.model;
  Posing of_palettes = posing;
  of_palettes.options.output = PoseOutput::palette;
  const Array<float> palettes = poses_of(of_palettes);
  const Array<uint32_t> triangles({posing.times.count() * triangles_each, 3});
  int64_t first_vertex = 0;
  int64_t first_triangle = 0;
  for (const int index : model.meshes()) {
    const RigMesh& mesh = model.rig().meshes[index];
    for (int64_t row = 0; row < posing.times.count() && !mesh.triangles.empty(); ++row) {
      const bool is_mirrored = mirrors(palettes.select(0, row).select(0, entry_of(model, mesh)));
      const auto base = static_cast<uint32_t>(row * model.summary().vertices + first_vertex);
      uint32_t* corner = triangles.data() + 3 * (row * triangles_each + first_triangle);
      for (const auto& [a, b, c] : mesh.triangles) {
        *corner++ = base + a;
        *corner++ = base + (is_mirrored ? c : b);
        *corner++ = base + (is_mirrored ? b : c);
      }
    }
    first_vertex += std::ssize(mesh.positions);
    first_triangle += std::ssize(mesh.triangles);
  }
  return triangles;
}

void set_side_by_side(const View<float>& positions) {
  const std::span<float> numbers = positions.elements();
  float least = std::numeric_limits<float>::max();
  float most = -least;
  for (size_t x = 0; x < numbers.size(); x += 3) {
    least = std::min(least, numbers[x]);
    most = std::max(most, numbers[x]);
  }
  const float step = kSpacing * (most - least);
  const size_t each = 3 * positions.shape()[1];
  for (size_t x = each; x < numbers.size(); x += 3) {
    const size_t row = x / each;
    numbers[x] += step * static_cast<float>(row);
  }
}

}  // namespace

Mesh posed_mesh(const Posing& posing) {
  const Model& model = posing.model;
  const int64_t characters = posing.times.count();
  const int64_t vertices = model.summary().vertices;
  int64_t triangles = 0;
  for (const int index : model.meshes())
    triangles += std::ssize(model.rig().meshes[index].triangles);
  if (triangles == 0 || characters == 0) {
    throw Error(ErrorKind::invalid_argument, "a .glb file needs a mesh with triangles, and a time");
  }
  if (characters > kMostVertices / vertices) {
    throw Error(ErrorKind::invalid_argument,
                fmt::format("{} characters of {} vertices are too many for a .glb file; write .npy",
                            characters, vertices));
  }
  const Shape shape{characters, vertices, 3};
  const Skinned skinned{Array<float>(shape), Array<float>(shape)};
  skin_all(posing, skinned);
  set_side_by_side(skinned.positions);
  const Shape rows{characters * vertices, 3};
  return {skinned.positions.reshape(rows), triangles_of(posing, triangles),
          skinned.normals.reshape(rows)};
}

}  // namespace twinbit::cli
