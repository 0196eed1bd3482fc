// A box, in the meshes' own space, around the vertices that follow each palette entry. A mesh with
// morph targets has boxes of its own, each with a box around what each target adds.
#include <cmath>
#include <limits>

#include "crowd/skin/layout.h"
#include "crowd/skin/skin_tables.h"

namespace twinbit::skinning {
namespace {

// A joint that is bound further away has an inverse bind matrix that is as good as flat.
constexpr double kFurthestOrigin = 1e12;

struct Box {
  static constexpr float kFar = std::numeric_limits<float>::max();

  void take(const Triple& point) {
    for (int axis = 0; axis < 3; ++axis) {
      least[axis] = std::min(least[axis], point[axis]);
      greatest[axis] = std::max(greatest[axis], point[axis]);
    }
  }

  bool is_empty() const { return least[0] > greatest[0]; }
  bool is_origin() const { return least == Triple{} && greatest == Triple{}; }

  Triple least{kFar, kFar, kFar};
  Triple greatest{-kFar, -kFar, -kFar};
};

/// Each entry's box takes the values of the vertices that follow it.
void spread(const Surface& surface, std::span<const Triple> values, std::vector<Box>& boxes) {
  for (size_t vertex = 0; vertex < values.size(); ++vertex) {
    for (const Influence& influence : surface.influences_of(vertex))
      boxes[influence.entry].take(values[vertex]);
  }
}

/// The point that the matrix takes to 0, by Cramer's rule; or 0 if there is no one such.
Triple bound_origin(const Matrix3x4& m) {
  const auto determinant = [&](int a, int b, int c) {
    const auto minor = [&](int top, int bottom) {
      return double{m[top][b]} * m[bottom][c] - double{m[top][c]} * m[bottom][b];
    };
    return m[0][a] * minor(1, 2) + m[1][a] * minor(2, 0) + m[2][a] * minor(0, 1);
  };
  const double whole = determinant(0, 1, 2);
  const std::array parts = {determinant(3, 1, 2), determinant(0, 3, 2), determinant(0, 1, 3)};
  Triple origin{};
  for (int axis = 0; axis < 3; ++axis) {
    if (std::abs(parts[axis]) >= std::abs(whole) * kFurthestOrigin) return {};
    origin[axis] = kept(-parts[axis] / whole, kLeastFactor);
  }
  return origin;
}

/// Each term of a sum may cost half a unit in the last place: the joints' in `skin`, the targets'
/// both there and in `pose_bounds`, and fewer than 24 others.
float rounding_of(std::span<const Surface> surfaces) {
  size_t terms = 0;
  for (const Surface& surface : surfaces) {
    for (size_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
      terms =
          std::max(terms, surface.influences_of(vertex).size() + surface.position_changes.size());
    }
  }
  return static_cast<float>(terms + 16) * 0x1p-23f;
}

class BoxWriter {
 public:
  explicit BoxWriter(float rounding) : rounding_(rounding) {}

  void add_box(size_t entry, const Box& box) {
    heads_.insert(heads_.end(),
                  {static_cast<int32_t>(entry), static_cast<int32_t>(indices_.size()), 0});
    add_row(0, box);
  }

  /// To the last box.
  void add_change(int32_t weight, const Box& box) {
    ++heads_.back();
    add_row(weight, box);
  }

  BoxTable table() const {
    return {detail::SharedTable(table_of(heads_, 3)), detail::SharedTable(table_of(extents_, 6)),
            detail::SharedTable(list_of(indices_)), rounding_};
  }

 private:
  void add_row(int32_t weight, const Box& box) {
    indices_.push_back(weight);
    Triple half;
    for (int axis = 0; axis < 3; ++axis) {
      const double least = box.least[axis];
      const double greatest = box.greatest[axis];
      extents_.push_back(kept((least + greatest) / 2, kLeastFactor));
      // Beside rounding, the centre is flushed twice, and a morphed vertex once.
      half[axis] = static_cast<float>((greatest - least) / 2 +
                                      std::max(-least, greatest) * rounding_ + 4 * kLeastFactor);
    }
    extents_.insert(extents_.end(), half.begin(), half.end());
  }

  float rounding_;
  std::vector<int32_t> heads_;
  std::vector<float> extents_;
  std::vector<int32_t> indices_;
};

void add_morphed(const Surface& surface, size_t entries, BoxWriter& writer) {
  std::vector<Box> boxes(entries);
  spread(surface, surface.positions, boxes);
  std::vector<size_t> followed;
  for (size_t entry = 0; entry < entries; ++entry) {
    if (!boxes[entry].is_empty()) followed.push_back(entry);
  }
  std::vector<std::vector<std::pair<int32_t, Box>>> changes(entries);
  std::vector<Box> added(entries);
  for (const Change& change : surface.position_changes) {
    spread(surface, change.values, added);
    for (const size_t entry : followed) {
      if (!added[entry].is_origin()) changes[entry].emplace_back(change.weight, added[entry]);
      added[entry] = {};
    }
  }
  for (const size_t entry : followed) {
    writer.add_box(entry, boxes[entry]);
    for (const auto& [weight, box] : changes[entry]) writer.add_change(weight, box);
  }
}

}  // namespace

BoxTable make_box_table(const detail::ModelPlan& plan, std::span<const Surface> surfaces) {
  BoxWriter writer(rounding_of(surfaces));
  std::vector<Box> boxes(plan.palette.size());
  for (const Surface& surface : surfaces) {
    if (surface.position_changes.empty()) {
      spread(surface, surface.positions, boxes);
    } else {
      add_morphed(surface, boxes.size(), writer);
    }
  }
  const bool is_bare =
      std::ranges::all_of(surfaces, [](const Surface& each) { return each.positions.empty(); });
  for (size_t entry = 0; entry < boxes.size(); ++entry) {
    if (is_bare)
      boxes[entry].take(bound_origin(detail::inverse_bind_of(*plan.rig, plan.palette[entry])));
    if (!boxes[entry].is_empty()) writer.add_box(entry, boxes[entry]);
  }
  return writer.table();
}

}  // namespace twinbit::skinning
