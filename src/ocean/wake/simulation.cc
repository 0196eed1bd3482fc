// A step's rings are shed at its start, along each ship's course, so that the sea is whole before
// any ship moves in it.
#include "twinbit/simulation.h"

#include <algorithm>
#include <cmath>

#include "core/float_mode.h"
#include "core/place/policy.h"
#include "ocean/checks.h"
#include "ocean/state_bytes.h"
#include "ocean/wake/passage.h"
#include "ocean/wake/ring_table.h"

namespace twinbit {
namespace {

using namespace detail;

constexpr const char* kName = "OceanSimulation";
constexpr StateFormat kFormat{kName, 0x6165634f'74696277, 1};
// In steps.
constexpr double kRounding = 1e-6;

struct Track {
  Wake wake;
  std::vector<Ring> rings;
};

/// What steps and touches change, beside the ships and their foam.
struct Progress {
  int64_t steps = 0;
  std::vector<Ring> coming_touches;  // In order of time.
  std::vector<Ring> touches;
  std::vector<Track> tracks;
};

void write_rings(StateWriter& writer, const std::vector<Ring>& rings) {
  writer.word(rings.size());
  for (const Ring& ring : rings) {
    for (const double field : {ring.x, ring.z, ring.time, ring.amplitude, ring.wavelength})
      writer.number(field);
    writer.word(static_cast<uint32_t>(ring.source));
  }
}

std::vector<Ring> read_rings(StateReader& reader) {
  std::vector<Ring> rings;
  for (uint64_t left = reader.word(); left > 0; --left) {
    rings.push_back({reader.number(), reader.number(), reader.number(), reader.number(),
                     reader.number(), static_cast<int>(reader.word())});
  }
  return rings;
}

uint64_t fingerprint_of(const OceanSpec& spec, const Sea& waves) {
  const Water& water = waves.water();
  const FoamSpec foam = spec.foam.value_or(FoamSpec{.texels = 0});
  StateWriter writer(kFormat);
  writer.word(spec.wakes ? 1 : 0);
  writer.word(foam.texels);
  for (const double field :
       {spec.step, water.gravity, water.density, water.depth.value_or(-1), water.current[0],
        water.current[1], foam.width.value_or(-1), foam.half_life, foam.spread.value_or(-1)})
    writer.number(field);
  for (const Wave& wave : waves.waves()) {
    for (const double field : {wave.amplitude, wave.wavelength.value_or(0), wave.direction,
                               wave.steepness, wave.phase, wave.speed.value_or(0)})
      writer.number(field);
  }
  return writer.fingerprint();
}

HullSize hull_of(const ShipSummary& ship) {
  return {ship.size[0], ship.size[2], ship.draft};
}

Sea sea_of(const Sea& waves, const Progress& progress) {
  std::vector<Ring> rings = progress.touches;
  for (const Track& track : progress.tracks)
    rings.insert(rings.end(), track.rings.begin(), track.rings.end());
  return waves.with_rings(rings);
}

Device cpu_of(const Placement& where) {
  const Device device = where.device_for(Device::cpu());
  return device.backend() == Backend::cpu ? device : where.policy().cpu;
}

}  // namespace

struct OceanSimulation::Parts {
  Parts(const OceanSpec& spec, Device host)
      : cpu(host),
        step(spec.step),
        has_wakes(spec.wakes),
        foam(spec.foam),
        waves(spec.sea),
        sea(waves),
        fleet(spec.ships, waves, 0, cpu),
        fingerprint(fingerprint_of(spec, waves)),
        courses(spec.ships.size()),
        places({fleet.size(), 3}),
        surface({fleet.size(), 7}) {}

  double start_of(int64_t steps) const { return static_cast<double>(steps) * step; }
  double time() const { return start_of(progress.steps); }

  /// A ship that only swings with the waves' own motion makes no way through the water.
  void find_courses() {
    const Water& water = waves.water();
    for (int ship = 0; ship < fleet.size(); ++ship) {
      const ShipState state = fleet.state(ship);
      courses[ship] = {
          state.position[0], state.position[2], {state.velocity[0], state.velocity[2]}};
      std::ranges::copy(std::array{courses[ship].x, courses[ship].z, time()}, &places(ship, 0));
    }
    probe_sea(cpu, waves, places, surface);
    for (int ship = 0; ship < fleet.size(); ++ship) {
      const Passage passage = passage_of(progress.tracks[ship].wake.hull, courses[ship],
                                         {surface(ship, 4), surface(ship, 6)}, water.gravity);
      if (passage.froude <= kLeastFroude) courses[ship].velocity = water.current;
    }
  }

  /// It counts `next` on, so that a step which failed can be taken again. With no seconds, it only
  /// moves the textures to their ships.
  void step_foam(size_t& next, double seconds) {
    if (trails.empty()) return;
    find_courses();
    for (; next < trails.size(); ++next) trails[next].step(waves.water(), courses[next], seconds);
  }

  void centre_foam(size_t first_ship) { step_foam(first_ship, 0); }

  void schedule(const Ring& touch) {
    check_ring(touch, waves.water());
    std::vector<Ring>& coming = progress.coming_touches;
    coming.insert(std::ranges::upper_bound(coming, touch.time, {}, &Ring::time), touch);
  }

  /// These two say whether the rings have changed.
  bool renew_touches() {
    std::vector<Ring>& coming = progress.coming_touches;
    const auto later =
        std::ranges::lower_bound(coming, start_of(progress.steps + 1), {}, &Ring::time);
    const bool has_new = later != coming.begin();
    progress.touches.insert(progress.touches.end(), coming.begin(), later);
    coming.erase(coming.begin(), later);
    return drop_faded(progress.touches, waves.water(), time()) > 0 || has_new;
  }

  bool renew_wakes(int first_ship = 0) {
    if (!has_wakes || fleet.size() == 0) return false;
    find_courses();
    bool has_changed = false;
    for (int ship = first_ship; ship < fleet.size(); ++ship) {
      auto& [wake, rings] = progress.tracks[ship];
      const size_t before = rings.size();
      wake.shed(waves.water(), courses[ship], time(), step, rings);
      has_changed |= rings.size() != before;
      has_changed |= drop_faded(rings, waves.water(), time()) > 0;
    }
    return has_changed;
  }

  void begin_step() {
    const bool has_new_touches = renew_touches();
    if (renew_wakes() || has_new_touches) sea = sea_of(waves, progress);
  }

  Device cpu;
  double step;
  bool has_wakes;
  std::optional<FoamSpec> foam;
  Placement foam_placement;
  Sea waves;
  Sea sea;
  Fleet fleet;
  uint64_t fingerprint;  // A saved state adds the number of ships, which may grow.
  Progress progress;
  std::vector<FoamTrail> trails;
  size_t stepped_trails = 0;  // Within the current step.
  std::vector<Course> courses;
  Array<double> places;
  Array<float> surface;
};

OceanSimulation::OceanSimulation(const OceanSpec& spec, const Placement& where) {
  const StandardFloatMode mode;
  require_within(kName, "the step in seconds", spec.step, 1e-6, 60);
  parts_ = std::make_unique<Parts>(spec, cpu_of(where));
  if (spec.foam) parts_->foam_placement = where;
  Progress& progress = parts_->progress;
  for (const Ring& ring : spec.touches) parts_->schedule(ring);
  for (int ship = 0; ship < parts_->fleet.size(); ++ship) {
    const HullSize hull = hull_of(parts_->fleet.summary(ship));
    progress.tracks.push_back({.wake = {.hull = hull, .source = ship}});
    if (spec.foam) parts_->trails.emplace_back(hull, *spec.foam, where);
  }
  parts_->centre_foam(0);
  parts_->begin_step();
}

OceanSimulation::~OceanSimulation() = default;
OceanSimulation::OceanSimulation(OceanSimulation&& other) noexcept = default;
OceanSimulation& OceanSimulation::operator=(OceanSimulation&& other) noexcept = default;

double OceanSimulation::time() const {
  const StandardFloatMode mode;
  return parts_->time();
}

void OceanSimulation::step() {
  const StandardFloatMode mode;
  parts_->step_foam(parts_->stepped_trails, parts_->step);
  parts_->fleet.step(parts_->sea, parts_->step);
  parts_->stepped_trails = 0;
  ++parts_->progress.steps;
  parts_->begin_step();
}

void OceanSimulation::advance_to(double time) {
  const StandardFloatMode mode;
  require_within(kName, "the time", time, 0, 1e8);
  const auto steps = static_cast<int64_t>(time / parts_->step + kRounding);
  int64_t& taken = parts_->progress.steps;
  if (steps < taken) {
    refuse("{}: it is at {} s, and cannot go back to {} s; restore an earlier state", kName,
           parts_->time(), time);
  }
  if (parts_->fleet.size() == 0 && steps > taken) {  // Nothing depends on the steps between.
    taken = steps;
    parts_->fleet = Fleet({}, parts_->waves, parts_->time());
    parts_->begin_step();
  }
  while (taken < steps) step();
}

void OceanSimulation::move_to(const Placement& where) {
  for (FoamTrail& trail : parts_->trails) trail.move_to(where);
  if (parts_->foam) parts_->foam_placement = where;
  parts_->cpu = cpu_of(where);
  parts_->fleet.move_to(parts_->cpu);
}

const Sea& OceanSimulation::sea() const {
  return parts_->sea;
}

Fleet& OceanSimulation::fleet() {
  return parts_->fleet;
}

const Fleet& OceanSimulation::fleet() const {
  return parts_->fleet;
}

const FoamTrail& OceanSimulation::foam(int ship) const {
  if (ship < 0 || ship >= parts_->fleet.size())
    refuse("{}: there is no ship {}, as the fleet has {}", kName, ship, parts_->fleet.size());
  if (parts_->trails.empty()) refuse("{}: ships have no foam unless the spec gives `foam`", kName);
  return parts_->trails[ship];
}

int OceanSimulation::add_ship(const ShipSpec& spec) {
  const StandardFloatMode mode;
  Parts& parts = *parts_;
  const int ship = parts.fleet.size();
  Fleet larger = parts.fleet.with_ship(spec, parts.waves);
  const HullSize hull = hull_of(larger.summary(ship));
  if (parts.foam) parts.trails.emplace_back(hull, *parts.foam, parts.foam_placement);

  parts.fleet = std::move(larger);
  parts.progress.tracks.push_back({.wake = {.hull = hull, .source = ship}});
  parts.courses.emplace_back();
  parts.places = Array<double>({ship + 1, 3});
  parts.surface = Array<float>({ship + 1, 7});
  parts.centre_foam(ship);
  if (parts.renew_wakes(ship)) parts.sea = sea_of(parts.waves, parts.progress);
  return ship;
}

void OceanSimulation::touch(Ring ring) {
  const StandardFloatMode mode;
  ring.time = std::max(ring.time, parts_->time());  // It keeps a NaN, for the check.
  parts_->schedule(ring);
  if (parts_->renew_touches()) parts_->sea = sea_of(parts_->waves, parts_->progress);
}

void OceanSimulation::set_waves(const Sea& waves) {
  const Water& was = parts_->waves.water();
  const Water& now = waves.water();
  if (now.gravity != was.gravity || now.density != was.density || now.depth != was.depth ||
      now.current != was.current) {
    refuse("{}: new waves must keep the water's gravity, density, depth and current", kName);
  }
  parts_->sea = sea_of(waves, parts_->progress);
  parts_->waves = waves.with_rings({});
}

std::vector<std::byte> OceanSimulation::save() const {
  const Progress& progress = parts_->progress;
  StateWriter writer(kFormat);
  writer.word(parts_->fingerprint + parts_->fleet.size());
  writer.word(progress.steps);
  write_rings(writer, progress.coming_touches);
  write_rings(writer, progress.touches);
  for (const Track& track : progress.tracks) {
    writer.number(track.wake.due);
    write_rings(writer, track.rings);
  }
  writer.word(parts_->stepped_trails);
  writer.bytes(parts_->fleet.save());
  for (const FoamTrail& trail : parts_->trails) writer.bytes(trail.save());
  return writer.finish();
}

void OceanSimulation::restore(std::span<const std::byte> saved) {
  StateReader reader(kFormat, saved);
  if (reader.word() != parts_->fingerprint + parts_->fleet.size())
    refuse("{}: the saved state is of another sea, step, foam or number of ships", kName);
  Progress progress{static_cast<int64_t>(reader.word()), read_rings(reader), read_rings(reader),
                    parts_->progress.tracks};
  for (Track& track : progress.tracks) {
    track.wake.due = reader.number();
    track.rings = read_rings(reader);
  }
  const uint64_t stepped_trails = reader.word();
  Sea sea = sea_of(parts_->waves, progress);
  // Once the fleet has taken its bytes, the hulls are the same, and so no trail can refuse its own.
  parts_->fleet.restore(reader.bytes());
  for (FoamTrail& trail : parts_->trails) trail.restore(reader.bytes());
  parts_->stepped_trails = stepped_trails;
  parts_->progress = std::move(progress);
  parts_->sea = std::move(sea);
}

}  // namespace twinbit
