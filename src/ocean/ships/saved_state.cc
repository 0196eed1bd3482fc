#include "ocean/ships/saved_state.h"

#include "core/fail.h"
#include "ocean/ships/checks.h"
#include "ocean/state_bytes.h"

namespace twinbit::detail::ships {
namespace {

constexpr StateFormat kFormat{"Fleet", 0x7465656c'66427754, 1};  // "TwBfleet"

[[noreturn]] void refuse_as_damaged() {
  refuse("Fleet::restore: the saved state is damaged or cut short");
}

struct Writer : StateWriter {
  Writer() : StateWriter(kFormat) {}

  void field(double value) { number(value); }
  void field(const Vector& value) {
    for (const double part : array_of(value)) field(part);
  }
};

struct Reader : StateReader {
  explicit Reader(std::span<const std::byte> saved) : StateReader(kFormat, saved) {}

  uint64_t word_up_to(uint64_t most) {
    const uint64_t value = word();
    if (value > most) refuse_as_damaged();
    return value;
  }
  void field(double& value) {
    value = number();
    if (!std::isfinite(value)) refuse_as_damaged();
  }
  void field(float& value) {
    const double wide = number();
    if (!(std::abs(wide) <= 1e30)) refuse_as_damaged();
    value = static_cast<float>(wide);
  }
  void field(Vector& value) {
    for (double* part : {&value.x, &value.y, &value.z}) field(*part);
  }
};

/// One list serves for writing and for reading.
void visit_numbers(auto& archive, auto& body, auto& orders, auto& forecast) {
  const auto visit = [&](auto&... fields) { (archive.field(fields), ...); };
  visit(body.position, body.attitude.w, body.attitude.v, body.velocity, body.spin);
  visit(orders.thrust, orders.speed, orders.rudder_sine, orders.heading);
  for (auto& point : orders.route) visit(point[0], point[1]);
  if (forecast.first.empty()) return;
  visit(forecast.begin, forecast.end);
  for (auto* samples : {&forecast.first, &forecast.last}) {
    for (auto& [depth, pressure, velocity] : *samples)
      visit(depth, pressure, velocity[0], velocity[1], velocity[2]);
  }
}

}  // namespace

uint64_t fingerprint_of(const std::vector<Ship>& ships) {
  std::map<const Hull*, uint64_t> of_hulls;
  Writer all;
  all.word(ships.size());
  for (const Ship& ship : ships) {
    const auto [of_hull, is_new] = of_hulls.try_emplace(ship.hull.get());
    if (is_new) {
      Writer hull;
      for (const Vector& vertex : ship.hull->surface.vertices) hull.field(vertex);
      of_hull->second = hull.fingerprint();
    }
    all.word(of_hull->second);
    for (const Motions& motions : {ship.inertia, ship.added_inertia, ship.damping}) {
      all.field(motions.linear);
      all.field(motions.angular);
    }
    all.field(ship.center_of_mass);
    all.field(Vector{ship.waterline, ship.gravity, ship.water_weight});
    if (ship.forecast > 0) all.field(ship.forecast);
    if (const auto& columns = ship.columns) {
      for (const Vector& foot : columns->feet) all.field(foot);
    }
  }
  return all.fingerprint();
}

std::vector<std::byte> encode(const FleetState& state, uint64_t fingerprint) {
  Writer writer;
  writer.word(fingerprint);
  writer.field(state.time);
  for (size_t index = 0; index < state.orders.size(); ++index) {
    const Orders& orders = state.orders[index];
    writer.word(static_cast<uint64_t>(orders.engine));
    writer.word(static_cast<uint64_t>(orders.steering));
    writer.word(orders.route.size());
    writer.word(state.progress[index].waypoint);
    visit_numbers(writer, state.progress[index].body, orders, state.forecasts[index]);
  }
  return writer.finish();
}

FleetState decode(std::span<const std::byte> bytes, uint64_t fingerprint,
                  const std::vector<Ship>& ships) {
  Reader reader(bytes);
  if (reader.word() != fingerprint)
    refuse("Fleet::restore: the state is of other ships, or of another gravity or density");

  FleetState state{.progress = std::vector<Progress>(ships.size()),
                   .orders = std::vector<Orders>(ships.size()),
                   .forecasts = {ships.begin(), ships.end()}};
  reader.field(state.time);
  for (size_t index = 0; index < ships.size(); ++index) {
    Orders& orders = state.orders[index];
    Progress& progress = state.progress[index];
    orders.engine = static_cast<Engine>(reader.word_up_to(static_cast<uint64_t>(Engine::speed)));
    orders.steering =
        static_cast<Steering>(reader.word_up_to(static_cast<uint64_t>(Steering::route)));
    orders.route.resize(reader.word_up_to(bytes.size() / (2 * sizeof(double))));
    progress.waypoint = reader.word_up_to(orders.route.size());
    visit_numbers(reader, progress.body, orders, state.forecasts[index]);
    if (!is_in_range(progress.body)) refuse_as_damaged();
  }
  if (!reader.is_at_end() || std::abs(state.time) > kFarthest) refuse_as_damaged();
  return state;
}

}  // namespace twinbit::detail::ships
