// Shortest paths on a grid.
//
//     const GridMap map(read_map("level.map"));
//     GridPath path = find_path(map, {{3, 4}, {90, 60}});              // one agent
//     Array<int64_t> distances = distance_field(map, {{90, 60}});      // any number of them
//     Array<uint8_t> flow = flow_field(map, distances);
//
// A step goes to one of a cell's eight neighbours. A diagonal one needs both cells beside it open.
// Its length is 1 or 8119/5741, which is sqrt(2) to 8 digits, times the mean of its two cells'
// costs. Lengths are summed as integers, which cannot overflow.
//
// Among equally short paths, *the* path takes at each cell the first of `kGridSteps` that keeps it
// shortest. So every method, on every device, gives the same cells.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "twinbit/array.h"
#include "twinbit/grid.h"

namespace twinbit {

namespace detail {
class MapData;
}

/// In the order that settles ties. y grows downwards.
inline constexpr std::array<GridPoint, 8> kGridSteps = {
    {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The distance of a cell that is blocked, or cut off from every goal.
inline constexpr int64_t kNoPath = INT64_MAX;
/// A flow field's values beside the indices of `kGridSteps`.
inline constexpr uint8_t kFlowAtGoal = 8;
inline constexpr uint8_t kFlowNoPath = 255;

/// A map that never changes. Copies share it, and any number of threads may use it. The first query
/// prepares it for searches, and each GPU keeps a copy of it from its first field on.
class GridMap {
 public:
  static constexpr int kMaxSide = 16384;

  /// `costs` is (H, W), of any type, on any device. 0 and infinity are blocked. Whole costs up to
  /// 65,535 are kept as they are. Others are rounded to 16 bits of the greatest, and refused if
  /// that would change one by over 1%.
  explicit GridMap(const AnyView& costs);

  int width() const;
  int height() const;
  /// In multiples of `cost_unit()`, in host memory, and read-only.
  View<uint16_t> costs() const;
  /// A power of two, which is 1 if the costs were kept.
  double cost_unit() const;
  /// Whether all open cells have one cost.
  bool is_uniform() const;

  /// Throws if `cell` is blocked or outside. The message calls it `name`, as in "the start".
  void require_open(std::string_view name, GridPoint cell) const;
  /// A distance as a length in cells of cost 1. That of `kNoPath` is infinite.
  double length_of(int64_t distance) const;
  Array<double> lengths_of(std::span<const int64_t> distances, const Shape& shape) const;

  const detail::MapData& data() const { return *data_; }

 private:
  std::shared_ptr<const detail::MapData> data_;
};

struct GridPath {
  /// From the start to the goal, both included. It is empty if there is no path.
  std::vector<GridPoint> cells;
  int64_t distance = kNoPath;

  bool operator==(const GridPath&) const = default;
};

/// On the calling thread: by jump points if the map is uniform, or else by A*. Cells that are not
/// connected need no search. Throws if the start or the goal is blocked or outside.
GridPath find_path(const GridMap& map, const PathQuery& query);

/// The same for each query. Where so many share a goal that its field is quicker, that is computed
/// under `where`. The rest are searched on the CPU's threads, whichever GPU is named. It waits.
std::vector<GridPath> find_paths(const GridMap& map, std::span<const PathQuery> queries,
                                 const Placement& where = {});
/// As `find_paths`, without the cells.
std::vector<int64_t> find_distances(const GridMap& map, std::span<const PathQuery> queries,
                                    const Placement& where = {});

/// (H, W): each cell's distance to its nearest goal. One device does all of it. The host decides
/// when it is complete, so even on a stream the call waits for nearly all of the work. The first
/// form returns an array in host memory, or on the stream's device.
Array<int64_t> distance_field(const GridMap& map, const std::vector<GridPoint>& goals,
                              const Placement& where = {});
void distance_field(const Placement& where, const GridMap& map, const std::vector<GridPoint>& goals,
                    const View<int64_t>& distances);

/// (H, W): the step that the path takes from each cell, given the map's `distance_field`.
Array<uint8_t> flow_field(const GridMap& map, const View<int64_t>& distances,
                          const Placement& where = {});
void flow_field(const Placement& where, const GridMap& map, const View<int64_t>& distances,
                const View<uint8_t>& flow);

/// The path from `start` to its nearest goal. `distances` is packed, and in host memory.
GridPath follow_field(const GridMap& map, const View<int64_t>& distances, GridPoint start);

}  // namespace twinbit
