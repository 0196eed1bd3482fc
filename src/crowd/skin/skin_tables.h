// The tables behind `skin` and `pose_bounds`. skin_kernels.h has the types of their rows.
#pragma once

#include <algorithm>

#include "core/shared_table.h"
#include "crowd/skin/surface.h"

namespace twinbit::skinning {

struct VertexTable {
  int64_t vertices;
  detail::SharedTable blocks;
  detail::SharedTable numbers;
  detail::SharedTable indices;
};

struct BoxTable {
  detail::SharedTable heads;
  detail::SharedTable extents;
  detail::SharedTable indices;  ///< The morph weight of each row of `extents` that is a change.
  /// A bound on the relative error of a skinned coordinate and of a box's corner together.
  float rounding;
};

VertexTable make_vertex_table(std::span<const Surface> surfaces, size_t entries);
BoxTable make_box_table(const detail::ModelPlan& plan, std::span<const Surface> surfaces);

template <class T>
Array<T> list_of(const std::vector<T>& values) {
  Array<T> list({std::ssize(values)});
  std::ranges::copy(values, list.data());
  return list;
}

template <class T>
AnyView table_of(const std::vector<T>& values, int64_t columns) {
  return list_of(values).reshape({std::ssize(values) / columns, columns});
}

}  // namespace twinbit::skinning

namespace twinbit::detail {

struct SkinTables {
  skinning::VertexTable vertices;
  skinning::BoxTable boxes;
  SharedTable rest_weights;  ///< (1, M)
};

}  // namespace twinbit::detail
