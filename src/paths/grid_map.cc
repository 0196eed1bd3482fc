#include <cmath>
#include <limits>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "paths/gpu/forecast.h"
#include "paths/map_data.h"

namespace twinbit {

using namespace detail;

namespace {

constexpr double kMostRounding = 0.01;

template <class T>
std::shared_ptr<const MapData> data_of(const View<T>& given) {
  const std::span<const T> costs = given.elements();
  const int64_t width = given.shape()[1];
  double most = 0;
  bool is_whole = true;
  for (int64_t index = 0; index < std::ssize(costs); ++index) {
    const auto cost = static_cast<double>(costs[index]);
    if (!(cost >= 0)) {
      refuse("paths: the cell {},{} costs {}; a cost must be positive, or 0 or inf for a wall",
             index % width, index / width, cost);
    }
    if (std::isinf(cost)) continue;
    most = std::max(most, cost);
    if constexpr (std::is_floating_point_v<T>) is_whole &= cost == std::floor(cost);
  }
  double unit = 1;
  if (!is_whole || most > UINT16_MAX) {
    int exponent = 0;
    std::frexp(most / UINT16_MAX, &exponent);
    unit = std::ldexp(1.0, exponent);
  }
  const Array<uint16_t> whole(given.shape());
  uint16_t* const kept = whole.data();
  for (int64_t index = 0; index < std::ssize(costs); ++index) {
    const auto cost = static_cast<double>(costs[index]);
    const double units = std::isinf(cost) ? 0 : cost / unit;
    kept[index] = static_cast<uint16_t>(is_whole && unit == 1 ? units : std::round(units));
    if (std::abs(kept[index] - units) <= kMostRounding * units) continue;
    refuse(
        "paths: the cell {},{} costs {}, which is too little to keep beside the greatest cost, {}; "
        "raise costs under {:.2g} to that, or use whole ones up to 65535; a wall is 0 or inf",
        index % width, index / width, cost, most, 0.6 * unit / kMostRounding);
  }
  return std::make_shared<const MapData>(whole, unit);
}

std::shared_ptr<const MapData> data_of_any(const AnyView& costs) {
  const Shape& shape = costs.shape();
  if (costs.rank() != 2 || costs.empty() || std::max(shape[0], shape[1]) > GridMap::kMaxSide) {
    refuse("paths: the map's shape is {}; it must be (H, W), with sides from 1 to {}",
           to_string(shape), GridMap::kMaxSide);
  }
  const bool is_at_hand = costs.device().is_host() && costs.is_packed();
  const AnyView packed = is_at_hand ? costs : costs.to(Device::cpu());
  std::shared_ptr<const MapData> data;
  const auto try_types = [&]<class... T>(T...) {
    ((packed.type() == type_of<T>() ? void(data = data_of<T>(packed)) : void()), ...);
  };
  const StandardFloatMode mode;
  try_types(uint8_t{}, int8_t{}, uint16_t{}, int16_t{}, uint32_t{}, int32_t{}, uint64_t{},
            int64_t{}, float{}, double{});
  return data;
}

}  // namespace

MapData::MapData(const Array<uint16_t>& whole_costs, double unit)
    : costs(whole_costs), grid(costs.on_host()), cost_unit(unit) {
  for (const uint32_t cost : whole_costs.elements()) {
    if (cost == 0) continue;
    ++open_cells;
    least_cost = std::min(least_cost, cost);
    most_cost = std::max(most_cost, cost);
  }
}

const std::vector<uint8_t>& MapData::moves() const {
  std::call_once(has_moves_, [&] { moves_ = moves_of(grid); });
  return moves_;
}

const SearchTables& MapData::tables() const {
  const std::vector<uint8_t>& allowed = moves();
  std::call_once(has_tables_, [&] { tables_ = search_tables(grid, allowed, is_uniform()); });
  return tables_;
}

double MapData::gpu_nanoseconds(std::span<const GridPoint> goals) const {
  std::call_once(has_gpu_time_, [&] { gpu_nanoseconds_ = foretell_gpu_field(grid, goals); });
  return gpu_nanoseconds_;
}

std::unique_ptr<Search> MapData::borrow_search() const {
  std::unique_lock lock(mutex_);
  if (idle_searches_.empty()) {
    lock.unlock();
    return is_uniform() ? jump_search(*this) : a_star_search(*this);
  }
  std::unique_ptr<Search> search = std::move(idle_searches_.back());
  idle_searches_.pop_back();
  return search;
}

GridPath MapData::search(const PathQuery& query, bool wants_cells) const {
  return with_memory_errors("a search", [&] {
    const std::vector<int32_t>& parts = tables().components;
    if (parts[grid.index_of(query.start)] != parts[grid.index_of(query.goal)]) return GridPath{};
    std::unique_ptr<Search> search = borrow_search();
    GridPath path = search->find(query, wants_cells);
    const std::lock_guard lock(mutex_);
    idle_searches_.push_back(std::move(search));
    return path;
  });
}

GridMap::GridMap(const AnyView& costs) : data_(data_of_any(costs)) {}

int GridMap::width() const {
  return data_->grid.width;
}
int GridMap::height() const {
  return data_->grid.height;
}
double GridMap::cost_unit() const {
  return data_->cost_unit;
}
bool GridMap::is_uniform() const {
  return data_->is_uniform();
}

View<uint16_t> GridMap::costs() const {
  return View<uint16_t>::adopt(data_->grid.costs, {height(), width()},
                               {.release = [data = data_] {}});
}

void GridMap::require_open(std::string_view name, GridPoint cell) const {
  if (!data_->grid.holds(cell)) {
    refuse("{} {},{} is outside the map, whose x is 0 to {} and y 0 to {}", name, cell.x, cell.y,
           width() - 1, height() - 1);
  }
  if (!data_->grid.is_open(cell)) refuse("{} {},{} is blocked", name, cell.x, cell.y);
}

double GridMap::length_of(int64_t distance) const {
  if (distance == kNoPath) return std::numeric_limits<double>::infinity();
  return static_cast<double>(distance) / (2 * kStraight) * data_->cost_unit;
}

Array<double> GridMap::lengths_of(std::span<const int64_t> distances, const Shape& shape) const {
  if (shape.count() != std::ssize(distances))
    refuse("{} distances cannot fill a shape of {} elements", distances.size(), shape.count());
  Array<double> lengths(shape);
  std::ranges::transform(distances, lengths.data(), [&](int64_t each) { return length_of(each); });
  return lengths;
}

}  // namespace twinbit
