#include "ocean/ships/ship.h"

#include <algorithm>

#include "core/fail.h"
#include "ocean/ships/checks.h"
#include "ocean/ships/hydrostatics.h"

namespace twinbit::detail::ships {
namespace {

constexpr PerMotion kAddedMass{0.05, 0.7, 0.7, 0.2, 0.7, 0.5};
constexpr PerMotion kDamping{0.01, 0.2, 0.25, 0.1, 0.25, 0.2};
// Of the hull's volume, for a ship with neither mass nor draft.
constexpr double kDisplacedShare = 1.0 / 3;
// The metacentric height, over the beam, that ballast gives. Working ships have 0.04 to 0.1.
constexpr double kLeastStability = 0.08;
constexpr double kHullFroudeNumber = 0.4;

Motions motions_of(const PerMotion& shares) {
  const auto [surge, sway, heave, roll, pitch, yaw] = shares;
  return {{surge, heave, sway}, {roll, yaw, pitch}};
}

double draft_of(const ShipSpec& spec, const Water& water, const Hull& hull, double volume,
                std::vector<std::string>& warnings) {
  const double keel = -hull.size.y / 2;
  if (spec.draft) {
    if (*spec.draft <= hull.size.y) return *spec.draft;
    refuse("it is too heavy to float: draft is {} m, but the hull is {:.6g} m high", *spec.draft,
           hull.size.y);
  }
  if (spec.mass) {
    if (*spec.mass > water.density * volume * (1 + 1e-12)) {
      refuse("it is too heavy to float: mass is {} kg, but the whole hull displaces {:.9g} kg",
             *spec.mass, water.density * volume);
    }
    return waterline_for(hull.surface, *spec.mass / water.density) - keel;
  }
  const double draft = spec.hull == HullKind::wigley
                           ? wigley_draft(spec, hull.size, water)
                           : waterline_for(hull.surface, kDisplacedShare * volume) - keel;
  warnings.push_back(
      fmt::format("neither mass nor draft is given, so the draft is set to {:.3g} m", draft));
  return draft;
}

/// The heights of the metacentres in roll and in pitch, as x and z.
Vector metacenters_of(const Submerged& wet) {
  const Vector radii = wet.waterplane.variance * (wet.waterplane_area / wet.volume);
  return {wet.solid.center.y + radii.z, 0, wet.solid.center.y + radii.x};
}

/// A uniform solid's. Any hull but a box is then trimmed and ballasted, as a real one would be.
Vector center_of_mass_of(const ShipSpec& spec, const Hull& hull, const Submerged& solid,
                         const Submerged& wet, std::vector<std::string>& warnings) {
  if (spec.center_of_mass) return vector_of(*spec.center_of_mass);
  if (spec.hull == HullKind::box) return {};
  const Vector metacenters = metacenters_of(wet);
  const double highest = std::min(metacenters.x, metacenters.z) - kLeastStability * hull.size.z;
  if (solid.solid.center.y > highest) {
    warnings.push_back(fmt::format(
        "a uniform solid of this shape is top-heavy, so its center_of_mass is lowered by {:.3g} m",
        solid.solid.center.y - highest));
  }
  return {wet.solid.center.x, std::min(solid.solid.center.y, highest), wet.solid.center.z};
}

Vector root_of(const Vector& a) {
  return {std::sqrt(a.x), std::sqrt(a.y), std::sqrt(a.z)};
}

/// Three pairs that have the waterplane's centre and second moments, at the mean draft.
std::vector<Vector> six_probes(const Submerged& wet) {
  const double along = std::sqrt(1.5 * wet.waterplane.variance.x);
  const double across = std::sqrt(wet.waterplane.variance.z);
  const double depth = wet.volume / wet.waterplane_area;
  std::vector<Vector> probes;
  for (const double x : {-along, 0.0, along}) {
    for (const double z : {-across, across})
      probes.push_back(wet.waterplane.center + Vector{x, -depth, z});
  }
  return probes;
}

/// Columns that displace what the hull does, at rest and when sunk. `wet` gets their waterplane.
Columns columns_of(const ShipSpec& spec, const Ship& ship, double volume, Submerged& wet) {
  Columns columns;
  for (const auto& point : spec.points) columns.feet.push_back(vector_of(point));
  if (columns.feet.empty()) columns.feet = six_probes(wet);

  double count = 0;
  double depths = 0;
  Vector moment;
  Vector sum;
  Vector squares;
  for (const Vector& foot : columns.feet) {
    const double depth = ship.waterline - foot.y;
    if (depth <= 0) continue;
    count += 1;
    depths += depth;
    moment += (foot + Vector{0, depth / 2, 0}) * depth;
    sum += foot;
    squares += foot * foot;
  }
  if (depths < 1e-3 * ship.summary.draft)
    refuse("none of the points is below the waterline, which is at y = {:.6g}", ship.waterline);
  columns.area = wet.volume / depths;
  columns.width = std::min(std::sqrt(columns.area), ship.hull->size.z / 2);
  columns.shift = wet.solid.center - moment / depths;
  const double freeboard = std::max(volume - wet.volume, 0.0) / (count * columns.area);
  for (const Vector& foot : columns.feet)
    columns.heights.push_back(std::max(ship.waterline - foot.y, 0.0) + freeboard);

  wet.waterplane_area = count * columns.area;
  wet.waterplane = {sum / count, squares / count - sum * sum / (count * count)};
  return columns;
}

/// Surge and sway have no spring, so their critical damping is reckoned at heave's frequency, and
/// yaw's at pitch's.
void set_damping(Ship& ship, const ShipSpec& spec, const Submerged& wet) {
  const Vector mass = ship.inertia.linear + ship.added_inertia.linear;
  const Vector inertia = ship.inertia.angular + ship.added_inertia.angular;
  const double weight = ship.summary.mass * ship.gravity;
  const auto turning_rate = [&](double metacenter, double moment_of_inertia) {
    const double least_arm = 0.01 * ship.hull->size.z;
    const double arm = std::max(std::abs(metacenter - ship.center_of_mass.y), least_arm);
    return std::sqrt(weight * arm / moment_of_inertia);
  };
  const double heave = std::sqrt(ship.water_weight * wet.waterplane_area / mass.y);
  const double roll = turning_rate(metacenters_of(wet).x, inertia.x);
  const double pitch = turning_rate(metacenters_of(wet).z, inertia.z);

  const Motions shares = motions_of(spec.damping.value_or(kDamping));
  const Vector linear = shares.linear * (2 * heave);
  const Vector angular = shares.angular * Vector{roll, pitch, pitch} * 2;
  ship.damping = {linear * mass, angular * inertia};
  ship.response_rate = std::sqrt(ship.gravity / ship.hull->size.x);
  // A hull that slams can bring its whole plan to bear, however fine its waterline is.
  const double slam =
      std::sqrt(ship.water_weight * ship.hull->size.x * ship.hull->size.z / ship.summary.mass);
  // Far over, the righting arm nears a quarter of the hull, however small it is upright.
  const double heeled = std::sqrt(weight / 4 *
                                  std::max(ship.hull->size.z / ship.inertia.angular.x,
                                           ship.hull->size.x / ship.inertia.angular.z));
  ship.fastest_rate =
      std::max({heave, roll, pitch, slam / 2, heeled / 2, linear.x + throttle_rate(ship), linear.y,
                linear.z, angular.x, angular.y + ship.response_rate, angular.z});
}

void warn_of_trouble(Ship& ship, const Water& water, const Submerged& wet) {
  ShipSummary& summary = ship.summary;
  const auto warn = [&](const std::string& text) { summary.warnings.push_back(text); };
  if (summary.metacentric_height <= 0) {
    warn(fmt::format(
        "the metacentric height is {:.3g} m, so it will heel over; lower center_of_mass",
        summary.metacentric_height));
  }
  if (metacenters_of(wet).z <= ship.center_of_mass.y)
    warn("it is unstable in pitch, and will tip up");
  if (summary.draft > 0.999 * ship.hull->size.y) warn("it has no freeboard: the deck is awash");
  if (water.depth && summary.draft > *water.depth) {
    warn(fmt::format("its draft is {:.3g} m in water {} m deep, but ships do not run aground",
                     summary.draft, *water.depth));
  }
}

}  // namespace

Ship make_ship(const ShipSpec& spec, const Water& water, Hulls& hulls) {
  check_spec(spec);
  Ship ship{.hull = hulls.of(spec, water),
            .gravity = water.gravity,
            .water_weight = water.gravity * water.density};
  const Hull& hull = *ship.hull;
  ShipSummary& summary = ship.summary;
  summary = {.name = spec.name, .size = array_of(hull.size), .warnings = hull.warnings};

  const Submerged solid = whole_solid(hull.surface);
  summary.draft = draft_of(spec, water, hull, solid.volume, summary.warnings);
  ship.waterline = summary.draft - hull.size.y / 2;
  Submerged wet = submerged(hull.surface, ship.waterline);
  if (summary.draft < 1e-3 * hull.size.y || wet.volume < 1e-6 * solid.volume) {
    refuse("it is too light: it draws {:.3g} m of a hull {:.6g} m high; mass is in kilograms",
           summary.draft, hull.size.y);
  }
  if (wet.waterplane_area < 1e-6 * hull.size.x * hull.size.z ||
      std::min(wet.waterplane.variance.x, wet.waterplane.variance.z) <= 0)
    refuse("no part of the hull crosses the surface at a draft of {:.6g} m", summary.draft);
  summary.displacement = wet.volume;
  summary.mass = spec.mass.value_or(water.density * wet.volume);

  ship.center_of_mass = center_of_mass_of(spec, hull, solid, wet, summary.warnings);
  const auto [xx, yy, zz] = solid.solid.variance;
  if (std::min({xx, yy, zz}) <= 0) refuse("the hull passes through itself, and is no solid");
  const Vector gyration =
      spec.gyration ? vector_of(*spec.gyration) : root_of({yy + zz, xx + zz, xx + yy});
  summary.center_of_mass = array_of(ship.center_of_mass);
  summary.gyration = array_of(gyration);
  ship.inertia = {Vector{1, 1, 1} * summary.mass, gyration * gyration * summary.mass};
  const Motions added = motions_of(spec.added_mass.value_or(kAddedMass));
  ship.added_inertia = {added.linear * ship.inertia.linear, added.angular * ship.inertia.angular};

  if (spec.method == BuoyancyMethod::points || !spec.points.empty())
    ship.columns = columns_of(spec, ship, solid.volume, wet);
  ship.forecast = spec.forecast.value_or(0);
  if (ship.forecast > 0 && !ship.columns && hull.surface.vertices.size() > Lattice::kCoarsePoints)
    ship.coarse_lattice = Lattice::coarse(hull.surface, ship.waterline);
  summary.metacentric_height = metacenters_of(wet).x - ship.center_of_mass.y;
  ship.hull_speed = kHullFroudeNumber * std::sqrt(water.gravity * hull.size.x);
  set_damping(ship, spec, wet);
  warn_of_trouble(ship, water, wet);
  return ship;
}

}  // namespace twinbit::detail::ships
