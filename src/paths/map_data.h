#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/shared_table.h"
#include "paths/cost_grid.h"
#include "paths/cpu/search.h"

namespace twinbit::detail {

/// What a `GridMap` is a handle to.
class MapData {
 public:
  MapData(const Array<uint16_t>& whole_costs, double unit);

  /// For each cell, a bit for each step that it allows. Made at first use, as the next is.
  const std::vector<uint8_t>& moves() const;
  const SearchTables& tables() const;
  /// Roughly a field's time on a GPU. It is worked out once, for the first goals that are asked of.
  double gpu_nanoseconds(std::span<const GridPoint> goals) const;
  /// Both cells are open. `cells` stays empty unless it is wanted.
  GridPath search(const PathQuery& query, bool wants_cells) const;

  SharedTable costs;
  CostGrid grid;
  double cost_unit;
  int64_t open_cells = 0;
  uint32_t least_cost = UINT16_MAX;  ///< Of the open cells.
  uint32_t most_cost = 0;

  bool is_uniform() const { return least_cost >= most_cost; }

 private:
  std::unique_ptr<Search> borrow_search() const;

  mutable std::once_flag has_moves_;
  mutable std::once_flag has_tables_;
  mutable std::once_flag has_gpu_time_;
  mutable double gpu_nanoseconds_ = 0;
  mutable std::vector<uint8_t> moves_;
  mutable SearchTables tables_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Search>> idle_searches_;
};

}  // namespace twinbit::detail
