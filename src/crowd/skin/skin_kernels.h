// Skinning, over a grid of (characters, blocks, a block's vertices), and bounds, over characters.
#pragma once

#include "crowd/skin/skin_formulas.h"

namespace twinbit::skinning::kernels {

/// Its indices are the palette entry of each joint, and then the morph weight of each change.
struct Block {
  Int first_row, first_index, joints, position_changes, normal_changes;
};

/// One vertex's column of a block.
struct Column {
  Float number_at(const Int& row) const {
    return numbers[(block.first_row + row) * kBlockVertices + lane];
  }

  Vec3 vector_at(const Int& row) const {
    return {number_at(row), number_at(row + 1), number_at(row + 2)};
  }

  /// Adds `count` of the block's changes, from the `first` on.
  Vec3 morphed(Vec3 value, const Int& first, const Int& count) const {
    repeat(count, [&](Int step) {
      const Int change = first + step;
      const Float weight = morph_weight(morph_weights, character,
                                        indices[block.first_index + block.joints + change]);
      when(weight != 0.f,
           [&] { value += vector_at(kFirstWeightRow + block.joints + change * 3) * weight; });
    });
    return value;
  }

  Vec3 position() const {
    Vec3 value = vector_at(kPositionRow);
    when(block.position_changes > 0,
         [&] { value = flushed(morphed(value, 0, block.position_changes), kLeastFactor); });
    return value;
  }

  Vec3 normal() const {
    const Vec3 rest = vector_at(kNormalRow);
    Vec3 value = rest;
    when(block.normal_changes > 0, [&] {
      const Vec3 sum = morphed(rest, block.position_changes, block.normal_changes);
      // A vertex that no target touches has the bits that it has in a block with no targets.
      when(largest_part(sum - rest) > 0.f,
           [&] { value = flushed(direction_of(flushed(sum, kLeastKept), rest), kLeastInNormal); });
    });
    return value;
  }

  template <class Palettes>
  Blend blend(const Palettes& palettes) const {
    Rows sum;
    repeat(block.joints, [&](Int joint) {
      const Float weight = number_at(kFirstWeightRow + joint);
      const Rows matrix = matrix_at(palettes, character, indices[block.first_index + joint]);
      for (int axis = 0; axis < 3; ++axis) sum[axis] += matrix[axis] * weight;
    });
    return Blend(sum);
  }

  const In<Float>& numbers;
  const In<Int>& indices;
  const In<Float>& morph_weights;
  Block block;
  Int character;
  Int lane;
};

/// A result, as at most one of two arrays; the rest are empty. `spaced` serves vertices with gaps
/// between them, as in an interleaved vertex buffer, with no copy.
struct Result {
  Bool is_wanted() const { return packed.size() > 0 || spaced.size() > 0; }

  void store(const Int& character, const Int& vertex, const Vec3& value) const {
    when(
        packed.size() > 0, [&] { packed.store_clipped({character, vertex}, value); },
        [&] {
          for (int axis = 0; axis < 3; ++axis)
            spaced.store_clipped({character, vertex, axis}, value[axis]);
        });
  }

  const Out<Vec3>& packed;
  const Out<Float>& spaced;
};

template <class Palettes>
void skin_vertex(const Cell<3>& at, const Column& column, const Palettes& palettes,
                 const Result& positions, const Result& normals) {
  const Int vertex = at.y * kBlockVertices + at.x;
  const Blend blend = column.blend(palettes);
  when(positions.is_wanted(),
       [&] { positions.store(at.z, vertex, blend.moved_point(column.position())); });
  when(normals.is_wanted(),
       [&] { normals.store(at.z, vertex, blend.moved_normal(column.normal())); });
}

FORMULA void skin_by_matrices(Cell<3> at, In<Block> blocks, In<Float> numbers, In<Int> indices,
                              In<Vec4> palettes, In<Float> morph_weights, Out<Vec3> positions,
                              Out<Float> spaced_positions, Out<Vec3> normals,
                              Out<Float> spaced_normals) {
  skin_vertex(at, {numbers, indices, morph_weights, blocks[at.y], at.z, at.x}, palettes,
              {positions, spaced_positions}, {normals, spaced_normals});
}

FORMULA void skin_by_compact(Cell<3> at, In<Block> blocks, In<Float> numbers, In<Int> indices,
                             In<CompactEntry> palettes, In<Float> morph_weights,
                             Out<Vec3> positions, Out<Float> spaced_positions, Out<Vec3> normals,
                             Out<Float> spaced_normals) {
  skin_vertex(at, {numbers, indices, morph_weights, blocks[at.y], at.z, at.x}, palettes,
              {positions, spaced_positions}, {normals, spaced_normals});
}

/// A box that follows a palette entry. Its changes are the next so many rows of the tables.
struct BoxHead {
  Int entry, first_row, changes;
};

/// The box itself, or what a morph weight of 1 adds to it.
struct Extents {
  Vec3 centre, half;
};

/// A skinned vertex is a weighted mean of points that each lie in a joint's moved box, so the box
/// around those boxes holds it. The tables' boxes are already widened by `rounding` times their
/// reach; what is left to allow for is the rounding of a matrix's position, and what is flushed.
template <class Palettes>
void bound_character(const Int& character, const In<BoxHead>& heads, const In<Extents>& extents,
                     const In<Int>& indices, const Float& rounding, const Palettes& palettes,
                     const In<Float>& morph_weights, const Out<Vec3>& boxes) {
  const Float start = select(heads.size() > 0, 0x1p127f, 0.f);
  Vec3 least{start, start, start};
  Vec3 greatest = -least;
  repeat(heads.size(), [&](Int index) {
    const BoxHead head = heads[index];
    Extents box = extents[head.first_row];
    repeat(head.changes, [&](Int step) {
      const Int row = head.first_row + 1 + step;
      const Float weight = morph_weight(morph_weights, character, indices[row]);
      const Extents change = extents[row];
      box.centre += change.centre * weight;
      box.half += change.half * abs(weight);
    });
    when(head.changes > 0, [&] { box.centre = flushed(box.centre, kLeastFactor); });
    const Rows matrix = matrix_at(palettes, character, head.entry);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3 row = linear_part(matrix[axis]);
      const Float centre = dot(row, box.centre) + matrix[axis].w;
      const Float half =
          dot(abs(row) + 0x1p-43f, box.half) + (abs(matrix[axis].w) + 0x1p-43f) * rounding;
      least[axis] = min(least[axis], centre - half);
      greatest[axis] = max(greatest[axis], centre + half);
    }
  });
  boxes.store({character, 0}, least);
  boxes.store({character, 1}, greatest);
}

FORMULA void bound_by_matrices(Cell<1> at, In<BoxHead> heads, In<Extents> extents, In<Int> indices,
                               Float rounding, In<Vec4> palettes, In<Float> morph_weights,
                               Out<Vec3> boxes) {
  bound_character(at.x, heads, extents, indices, rounding, palettes, morph_weights, boxes);
}

FORMULA void bound_by_compact(Cell<1> at, In<BoxHead> heads, In<Extents> extents, In<Int> indices,
                              Float rounding, In<CompactEntry> palettes, In<Float> morph_weights,
                              Out<Vec3> boxes) {
  bound_character(at.x, heads, extents, indices, rounding, palettes, morph_weights, boxes);
}

}  // namespace twinbit::skinning::kernels
