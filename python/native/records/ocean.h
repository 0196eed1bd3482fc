// The records of twinbit.ocean.
#pragma once

#include "records/convert.h"
#include "twinbit/buoy.h"
#include "twinbit/simulation.h"

namespace twinbit::python::records {

template <>
struct Choices<SpectrumKind> {
  static constexpr std::string_view kNames[] = {"jonswap", "pierson-moskowitz", "buoy"};
};
template <>
struct Choices<HullKind> {
  static constexpr std::string_view kNames[] = {"box", "wigley"};
};
template <>
struct Choices<ModelAxis> {
  static constexpr std::string_view kNames[] = {"x", "-x", "y", "-y", "z", "-z"};
};
template <>
struct Choices<BuoyancyMethod> {
  static constexpr std::string_view kNames[] = {"hull", "points"};
};

/// One field in Python: the name of a built-in hull, or a mesh.
struct Hull {
  HullKind& kind;
  Mesh& mesh;
};

template <>
struct Convert<Hull> {
  static void read(Given given, Hull& hull) {
    if (nb::isinstance<nb::str>(given.value)) return Convert<HullKind>::read(given, hull.kind);
    hull.kind = HullKind::mesh;
    Convert<Mesh>::read(given, hull.mesh);
  }
  static nb::object write(const Hull& hull) {
    return hull.kind == HullKind::mesh ? to_python(hull.mesh) : to_python(hull.kind);
  }
};

void describe(auto& record, Water& it) {
  record("ocean.Water", it.gravity, it.density, it.depth, it.current);
}
void describe(auto& record, Wave& it) {
  record("ocean.Wave", it.amplitude, it.wavelength, it.period, it.direction, it.steepness, it.phase,
         it.speed);
}
void describe(auto& record, SpectrumBand& it) {
  record("ocean.Band", it.frequency, it.density, it.direction, it.r1);
}
void describe(auto& record, Spectrum& it) {
  record("ocean.Spectrum", it.kind, it.significant_height, it.peak_period, it.gamma, it.sea_state,
         it.wind_speed, it.bands, it.direction, it.spread, it.steepness, it.components, it.seed);
}
void describe(auto& record, BuoyRecord& it) {
  record("ocean.BuoyRecord", it.time, it.bands, it.warnings);
}
void describe(auto& record, SeaSummary& it) {
  record("ocean.SeaSummary", it.significant_height, it.peak_period, it.pinch, it.steepness_factor);
}
void describe(auto& record, Ring& it) {
  record("ocean.Touch", it.x, it.z, it.time, it.amplitude, it.wavelength);
}
void describe(auto& record, ShipSpec& it) {
  record("ocean.Ship", it.name, Hull{it.hull, it.mesh}, it.size, it.length, it.up, it.forward,
         it.mass, it.draft, it.center_of_mass, it.gyration, it.added_mass, it.damping, it.position,
         it.direction, it.speed, it.route, it.thrust, it.rudder, it.method, it.points, it.forecast);
}
void describe(auto& record, ShipSummary& it) {
  record("ocean.ShipSummary", it.name, it.size, it.draft, it.displacement, it.mass,
         it.metacentric_height, it.center_of_mass, it.gyration, it.warnings);
}
void describe(auto& record, ShipState& it) {
  record("ocean.ShipState", it.position, it.roll, it.pitch, it.yaw, it.velocity,
         it.angular_velocity);
}
void describe(auto& record, Load& it) {
  record("ocean.Load", it.force, it.torque);
}
void describe(auto& record, ShipForces& it) {
  record("ocean.ShipForces", it.buoyancy, it.damping, it.drive, it.total);
}
void describe(auto& record, FoamSpec& it) {
  record("ocean.Foam", it.texels, it.width, it.half_life, it.spread);
}
void describe(auto& record, OceanSpec& it) {
  record("ocean.spec.OceanSpec", it.sea.water, it.sea.waves, it.sea.spectra, it.ships, it.touches,
         it.step, it.wakes);
}

}  // namespace twinbit::python::records
