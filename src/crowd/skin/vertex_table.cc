// Packs the meshes' vertices, one after another, into the blocks of layout.h.
#include "core/fail.h"
#include "crowd/skin/layout.h"
#include "crowd/skin/skin_tables.h"

namespace twinbit::skinning {
namespace {

constexpr int kBlockFields = 5;

struct Vertex {
  const Surface* surface;
  size_t index;
};

class BlockWriter {
 public:
  explicit BlockWriter(size_t entries) : row_of_entry_(entries, kUnlisted) {}

  void add(std::span<const Vertex> vertices) {
    const size_t first_index = indices_.size();
    const size_t first_row = add_rows(kFirstWeightRow);
    for (size_t lane = 0; lane < vertices.size(); ++lane) {
      const auto& [surface, index] = vertices[lane];
      put(first_row + kPositionRow, lane, surface->positions[index]);
      put(first_row + kNormalRow, lane, surface->normals[index]);
    }
    const size_t joints = add_weights(vertices);
    const size_t position_changes = add_changes(vertices, &Surface::position_changes);
    const size_t normal_changes = add_changes(vertices, &Surface::normal_changes);
    if (numbers_.size() > INT32_MAX) {
      detail::refuse(
          "Model: the vertices, weights and morph targets of the meshes take more than 2^31 "
          "numbers; choose fewer meshes");
    }
    for (const size_t field : {first_row, first_index, joints, position_changes, normal_changes})
      blocks_.push_back(static_cast<int32_t>(field));
  }

  VertexTable table(int64_t vertices) const {
    return {vertices, detail::SharedTable(table_of(blocks_, kBlockFields)),
            detail::SharedTable(list_of(numbers_)), detail::SharedTable(list_of(indices_))};
  }

 private:
  static constexpr size_t kUnlisted = SIZE_MAX;

  /// Returns the first of them.
  size_t add_rows(size_t count) {
    const size_t first = numbers_.size() / kBlockVertices;
    numbers_.resize((first + count) * kBlockVertices);
    return first;
  }

  void put(size_t row, size_t lane, const Triple& value) {
    for (size_t axis = 0; axis < 3; ++axis)
      numbers_[(row + axis) * kBlockVertices + lane] = value[axis];
  }

  size_t add_weights(std::span<const Vertex> vertices) {
    const size_t first = indices_.size();
    for (const auto& [surface, index] : vertices) {
      for (const Influence& influence : surface->influences_of(index)) {
        if (row_of_entry_[influence.entry] == kUnlisted) indices_.push_back(influence.entry);
        row_of_entry_[influence.entry] = 0;
      }
    }
    const std::span entries = std::span(indices_).subspan(first);
    std::ranges::sort(entries);
    size_t row = add_rows(entries.size());
    for (const int32_t entry : entries) row_of_entry_[entry] = row++;
    for (size_t lane = 0; lane < vertices.size(); ++lane) {
      for (const Influence& influence : vertices[lane].surface->influences_of(vertices[lane].index))
        numbers_[row_of_entry_[influence.entry] * kBlockVertices + lane] = influence.weight;
    }
    for (const int32_t entry : entries) row_of_entry_[entry] = kUnlisted;
    return entries.size();
  }

  /// Only those that touch the block. Each mesh in it has its own.
  size_t add_changes(std::span<const Vertex> vertices, std::vector<Change> Surface::* changes) {
    const size_t first = indices_.size();
    for (size_t lane = 0; lane < vertices.size();) {
      const auto& [surface, index] = vertices[lane];
      const size_t count = std::min(vertices.size() - lane, surface->positions.size() - index);
      for (const Change& change : surface->*changes) {
        const std::span values = std::span(change.values).subspan(index, count);
        if (std::ranges::all_of(values, [](const Triple& value) { return value == Triple{}; }))
          continue;
        indices_.push_back(change.weight);
        const size_t row = add_rows(3);
        for (size_t step = 0; step < count; ++step) put(row, lane + step, values[step]);
      }
      lane += count;
    }
    return indices_.size() - first;
  }

  std::vector<int32_t> blocks_;
  std::vector<float> numbers_;
  std::vector<int32_t> indices_;
  std::vector<size_t> row_of_entry_;  // In the present block.
};

}  // namespace

VertexTable make_vertex_table(std::span<const Surface> surfaces, size_t entries) {
  BlockWriter writer(entries);
  std::vector<Vertex> block;
  int64_t vertices = 0;
  for (const Surface& surface : surfaces) {
    vertices += std::ssize(surface.positions);
    for (size_t index = 0; index < surface.positions.size(); ++index) {
      block.push_back({&surface, index});
      if (block.size() < kBlockVertices) continue;
      writer.add(block);
      block.clear();
    }
  }
  if (!block.empty()) writer.add(block);
  return writer.table(vertices);
}

}  // namespace twinbit::skinning
