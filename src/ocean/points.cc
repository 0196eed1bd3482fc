// The operations on scattered points.
#include "ocean/checks.h"
#include "ocean/point_kernels.h"
#include "ocean/sea_plan.h"
#include "ocean/views.h"
#include "ocean/wake/ring_passes.h"
#include "twinbit/kernel.h"

namespace twinbit {
namespace {

using namespace detail;

// More might be worth the CPU's other threads.
constexpr size_t kFewProbes = 64;

struct Rows {
  const char* name;
  Type type;
  int64_t columns;
};

struct PointOperation {
  const char* name;
  Rows given;
  Rows made;
};

constexpr PointOperation kProbe{
    "probe_sea", {"points", Type::float64, 3}, {"results", Type::float32, 7}};
constexpr PointOperation kUnderwater{
    "probe_underwater", {"points", Type::float64, 4}, {"results", Type::float32, 5}};
constexpr PointOperation kDisplace{
    "displace", {"positions", Type::float32, 3}, {"results", Type::float32, 7}};

void check_rows(const char* operation, const Rows& rows, const AnyView& view) {
  if (view.type() == rows.type && view.rank() == 2 && view.shape()[1] == rows.columns) return;
  fail(view.type() != rows.type ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
       "{}: the {} are {} {}, but must be {} (N, {})", operation, rows.name, name_of(view.type()),
       to_string(view.shape()), name_of(rows.type), rows.columns);
}

template <class T>
void check_values(const PointOperation& operation, const AnyView& given) {
  const T* first = static_cast<const T*>(given.address());
  for (int64_t row = 0; row < given.shape()[0]; ++row) {
    for (int64_t column = 0; column < operation.given.columns; ++column) {
      const double value = first[row * given.strides()[0] + column * given.strides()[1]];
      if (std::abs(value) <= kFurthest) continue;
      refuse("{}: row {} of the {} holds {}; numbers must be from {:g} to {:g}", operation.name,
             row, operation.given.name, value, -kFurthest, kFurthest);
    }
  }
}

void check_sources(const AnyView& sources, int64_t count) {
  if (sources.type() == Type::int32 && sources.shape() == Shape{count}) return;
  fail(sources.type() != Type::int32 ? ErrorKind::wrong_type : ErrorKind::invalid_argument,
       "probe_underwater: the ignored sources are {} {}, but must be int32 ({})",
       name_of(sources.type()), to_string(sources.shape()), count);
}

/// Returns the wave table.
AnyView prepare(const PointOperation& operation, const Placement& where, const Sea& sea,
                const AnyView& given, const AnyView& results) {
  check_rows(operation.name, operation.given, given);
  check_rows(operation.name, operation.made, results);
  if (given.shape()[0] != results.shape()[0]) {
    refuse("{}: there are {} {} but {} results", operation.name, given.shape()[0],
           operation.given.name, results.shape()[0]);
  }
  // A GPU's arrays may still be being written.
  if (given.device().reaches(Device::cpu())) {
    (given.type() == Type::float64 ? check_values<double> : check_values<float>)(operation, given);
  }
  return sea.plan().table->under(where);
}

Array<float> new_results(const PointOperation& operation, const AnyView& given,
                         const Placement& where) {
  check_rows(operation.name, operation.given, given);
  return Array<float>({given.shape()[0], operation.made.columns},
                      where.stream() != nullptr ? where.stream()->device() : given.device());
}

}  // namespace

void probe_sea(const Placement& where, const Sea& sea, const AnyView& points,
               const AnyView& results) {
  const AnyView waves = prepare(kProbe, where, sea, points, results);
  if (points.empty()) return;
  launch<ocean::probe_surface>(where, {points.shape()[0]}, waves, sea.plan().terms,
                               words_of_doubles(points), results);
  add_rings_to_probes(where, sea, points, results);
}

Array<float> probe_sea(const Sea& sea, const AnyView& points, const Placement& where) {
  Array<float> results = new_results(kProbe, points, where);
  probe_sea(where, sea, points, results);
  return results;
}

std::shared_ptr<const formula::detail::ReadyLaunch> detail::prepare_few_probes(
    const SeaPlan& plan) {
  using namespace formula::detail;
  const AnyView waves = plan.table->on(Device::cpu());
  const AnyView points = words_of_doubles(Array<double>({2, kProbe.given.columns}));
  const Array<float> results({2, kProbe.made.columns});
  return std::make_shared<const ReadyLaunch>(
      built_by_twinbit_add_kernel<ocean::probe_surface>(),
      std::array<Argument, 4>{waves, plan.terms, points, results});
}

void Sea::probe(std::span<const ProbePoint> points, std::span<WaterPoint> results) const {
  static_assert(sizeof(ProbePoint) == 3 * sizeof(double) &&
                sizeof(WaterPoint) == 7 * sizeof(float));
  const auto is_valid = [](const ProbePoint& point) {
    return std::abs(point.x) <= kFurthest && std::abs(point.z) <= kFurthest &&
           std::abs(point.time) <= kFurthest;
  };
  const bool are_few =
      !points.empty() && points.size() <= kFewProbes && points.size() == results.size();
  if (are_few && !plan_->rings && std::ranges::all_of(points, is_valid)) {
    return plan_->few_probes->run(static_cast<int32_t>(points.size()), points.data(),
                                  results.data());
  }
  const Borrowed given(points.data(), Type::float64, {std::ssize(points), 3});
  const Borrowed made(results.data(), Type::float32, {std::ssize(results), 7});
  probe_sea({}, *this, given.view(), made.view());
}

WaterPoint Sea::probe(double x, double z, double time) const {
  const ProbePoint point{x, z, time};
  WaterPoint result;
  probe({&point, 1}, {&result, 1});
  return result;
}

void probe_underwater(const Placement& where, const Sea& sea, const AnyView& points,
                      const AnyView& ignored_sources, const AnyView& results) {
  const AnyView waves = prepare(kUnderwater, where, sea, points, results);
  if (!ignored_sources.empty()) check_sources(ignored_sources, points.shape()[0]);
  if (points.empty()) return;
  launch<ocean::probe_below>(where, {points.shape()[0]}, waves, sea.plan().terms,
                             words_of_doubles(points), results);
  add_rings_below(where, sea, points, ignored_sources, results);
}

void probe_underwater(const Placement& where, const Sea& sea, const AnyView& points,
                      const AnyView& results) {
  probe_underwater(where, sea, points, View<int32_t>(), results);
}

Array<float> probe_underwater(const Sea& sea, const AnyView& points, const Placement& where) {
  Array<float> results = new_results(kUnderwater, points, where);
  probe_underwater(where, sea, points, results);
  return results;
}

void displace(const Placement& where, const Sea& sea, const AnyView& positions,
              const Origin& origin, double time, const AnyView& results) {
  require_coordinate("displace", "the origin's x", origin.x);
  require_coordinate("displace", "the origin's z", origin.z);
  require_coordinate("displace", "time", time);
  const AnyView waves = prepare(kDisplace, where, sea, positions, results);
  if (positions.empty()) return;
  launch<ocean::displace_points>(
      where, {positions.shape()[0]}, waves, sea.plan().terms,
      {ocean::fixed(origin.x), ocean::fixed(origin.z), ocean::fixed(time)}, positions, results);
  add_rings_to_mesh(where, sea, origin, time, results);
}

Array<float> displace(const Sea& sea, const AnyView& positions, const Origin& origin, double time,
                      const Placement& where) {
  Array<float> results = new_results(kDisplace, positions, where);
  displace(where, sea, positions, origin, time, results);
  return results;
}

}  // namespace twinbit
