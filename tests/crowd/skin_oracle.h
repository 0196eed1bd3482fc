// Random meshes and poses, and skinning in doubles by the textbook's method.
#pragma once

#include <cmath>

#include "core/random.h"
#include "support/devices.h"
#include "twinbit/skinning.h"

namespace twinbit::test {

using Point = std::array<float, 3>;
using Exact = std::array<double, 3>;
using ExactMatrix = std::array<std::array<double, 4>, 3>;

inline constexpr Matrix3x4 kUnmoved{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/// A root for each joint of one skin, and after them a node for the mesh.
inline Rig rig_of(RigMesh mesh, int joints = 0) {
  Rig rig;
  rig.nodes.resize(joints + 1);
  rig.nodes.back().morph_weights.resize(mesh.morph_targets.size());
  mesh.node = joints;
  if (joints > 0) {
    mesh.skin = 0;
    rig.skins.emplace_back();
    for (int joint = 0; joint < joints; ++joint) rig.skins[0].joints.push_back(joint);
  }
  rig.meshes = {std::move(mesh)};
  return rig;
}

/// For one character.
inline Array<float> palette_of(const std::vector<Matrix3x4>& matrices) {
  const Array<float> palette({1, std::ssize(matrices), 3, 4});
  float* next = palette.data();
  for (const Matrix3x4& matrix : matrices) {
    for (const auto& row : matrix) next = std::ranges::copy(row, next).out;
  }
  return palette;
}

inline float draw(detail::Random& random, double least, double most) {
  return static_cast<float>(least +
                            (most - least) * 0x1p-53 * static_cast<double>(random.next() >> 11));
}

/// Of either sign, and of any size from 2^-140 to 2^`top`.
inline float draw_any_size(detail::Random& random, int top) {
  return std::ldexp(draw(random, -1, 1), static_cast<int>(random.between(-140, top)));
}

/// Three meshes: one that is skinned and morphed, one that is skinned, and one that is rigid and
/// morphed. `number()` draws the coordinates and the weights.
template <class Number>
Rig random_rig(detail::Random& random, int joints, int influences, const Number& number) {
  const auto points = [&](size_t count, int one_in) {
    std::vector<Point> values(count);
    for (Point& value : values) {
      if (random.one_in(one_in)) value = {number(), number(), number()};
    }
    return values;
  };
  const auto mesh = [&](int node, int skin, int targets) {
    const auto count = static_cast<size_t>(random.between(1, 50));
    RigMesh made{.node = node, .skin = skin, .positions = points(count, 1)};
    made.normals = points(count, 1);
    for (int target = 0; target < targets; ++target)
      made.morph_targets.push_back({points(count, 1 + target * 9), points(count, 1 + target * 9)});
    if (skin < 0) return made;
    made.influences = influences;
    for (size_t index = 0; index < count * influences; ++index) {
      made.joints.push_back(static_cast<uint32_t>(random.between(0, joints - 1)));
      made.weights.push_back(random.one_in(3) ? 0 : std::abs(number()));
    }
    return made;
  };
  Rig rig = rig_of({}, joints);
  rig.nodes.back().morph_weights.resize(3);
  rig.nodes.resize(joints + 3);
  rig.nodes.back().morph_weights.resize(2);
  rig.meshes = {mesh(joints, 0, 3), mesh(joints + 1, 0, 0), mesh(joints + 2, -1, 2)};
  return rig;
}

template <class Number>
Array<float> drawn(const Shape& shape, const Number& number) {
  const Array<float> values(shape);
  for (float& value : values.elements()) value = number();
  return values;
}

template <class Number>
Poses random_poses(const Model& model, int64_t characters, const Number& number) {
  return {drawn({characters, std::ssize(model.palette()), 3, 4}, number),
          drawn({characters, model.summary().morph_weights}, number)};
}

struct ExactVertex {
  Exact position;
  Exact normal;
  /// How many times the normal magnifies an error in the matrix or in the morphed normal.
  double sensitivity;
};

/// Solves transpose(matrix) x = normal by elimination.
inline Exact by_inverse_transpose(const ExactMatrix& matrix, const Exact& normal) {
  ExactMatrix system;
  for (int row = 0; row < 3; ++row)
    system[row] = {matrix[0][row], matrix[1][row], matrix[2][row], normal[row]};
  for (int pivot = 0; pivot < 3; ++pivot) {
    std::swap(system[pivot],
              *std::ranges::max_element(system.begin() + pivot, system.end(), {},
                                        [&](const auto& row) { return std::abs(row[pivot]); }));
    for (int row = 0; row < 3; ++row) {
      const double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
      for (int column = 0; column < 4; ++column)
        system[row][column] -= factor * system[pivot][column];
    }
  }
  return {system[0][3] / system[0][0], system[1][3] / system[1][1], system[2][3] / system[2][2]};
}

inline double length_of(const Exact& v) {
  return std::hypot(v[0], v[1], v[2]);
}

inline ExactMatrix exact_blend(const Model& model, const RigMesh& mesh, size_t vertex,
                               const View<float>& palette) {
  ExactMatrix blend{};
  double total = 0;
  const auto add = [&](int joint, double weight) {
    if (weight == 0) return;
    const auto found = std::ranges::find_if(model.palette(), [&](const PaletteEntry& entry) {
      return entry.skin == mesh.skin &&
             (joint < 0 ? entry.node == mesh.node : entry.joint == joint);
    });
    for (int cell = 0; cell < 12; ++cell) {
      blend[cell / 4][cell % 4] +=
          weight * palette(found - model.palette().begin(), cell / 4, cell % 4);
    }
    total += weight;
  };
  const size_t first = vertex * mesh.influences;
  for (int index = 0; mesh.skin >= 0 && index < mesh.influences; ++index)
    add(static_cast<int>(mesh.joints[first + index]), mesh.weights[first + index]);
  if (total == 0) add(mesh.skin < 0 ? -1 : static_cast<int>(mesh.joints[first]), 1);
  for (int cell = 0; cell < 12; ++cell) blend[cell / 4][cell % 4] /= total;
  return blend;
}

inline ExactVertex exact_vertex(const RigMesh& mesh, size_t vertex, const ExactMatrix& blend,
                                const float* weights) {
  const auto morphed = [&](const std::vector<Point>& rest,
                           std::vector<Point> MorphTarget::* changes) {
    if (rest.empty()) return Exact{0, 1, 0};
    Exact sum{rest[vertex][0], rest[vertex][1], rest[vertex][2]};
    for (size_t target = 0; target < mesh.morph_targets.size(); ++target) {
      const std::vector<Point>& change = mesh.morph_targets[target].*changes;
      for (int axis = 0; axis < 3 && !change.empty(); ++axis)
        sum[axis] += double{weights[target]} * change[vertex][axis];
    }
    return sum;
  };
  const Exact point = morphed(mesh.positions, &MorphTarget::positions);
  const Exact normal = morphed(mesh.normals, &MorphTarget::normals);
  ExactVertex result{.normal = by_inverse_transpose(blend, normal)};
  const double length = length_of(result.normal);
  for (int axis = 0; axis < 3; ++axis) {
    const auto& row = blend[axis];
    result.position[axis] = row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
    result.normal[axis] /= length;
    Exact unit{};
    unit[axis] = 1;
    result.sensitivity += length_of(by_inverse_transpose(blend, unit)) * (1 + 1 / length);
  }
  return result;
}

/// Of one character. The poses are on the CPU, and have matrices and morph weights.
inline std::vector<ExactVertex> exact_skin(const Model& model, const Poses& poses,
                                           int64_t character) {
  const View<float> palette = poses.palettes.select(0, character);
  const std::vector<float> weights = values_of<float>(poses.morph_weights.select(0, character));
  std::vector<ExactVertex> vertices;
  for (const int index : model.meshes()) {
    const RigMesh& mesh = model.rig().meshes[index];
    const float* own = weights.data();
    for (const int node : model.morphed_nodes()) {
      if (node == mesh.node) break;
      own += model.rig().nodes[node].morph_weights.size();
    }
    for (size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
      vertices.push_back(
          exact_vertex(mesh, vertex, exact_blend(model, mesh, vertex, palette), own));
    }
  }
  return vertices;
}

}  // namespace twinbit::test
