#include "ocean.h"

#include "arguments.h"
#include "boundary.h"
#include "device.h"
#include "twinbit/scene.h"
#include "twinbit/sea_shader.h"

using namespace twinbit;
using namespace twinbit::capi;

namespace {

Wave wave_of(const TwinbitWave& wave) {
  return {.amplitude = wave.amplitude,
          .wavelength = unless_zero(wave.wavelength),
          .period = unless_zero(wave.period),
          .direction = wave.direction,
          .steepness = wave.steepness,
          .phase = wave.phase};
}

Spectrum spectrum_of(const TwinbitSpectrum& given) {
  const bool is_of_wind = given.wind_speed != 0;
  if (is_of_wind &&
      (given.significant_height != 0 || given.peak_period != 0 || given.sea_state != 0))
    refuse("a spectrum with a wind_speed takes no significant_height, peak_period or sea_state");
  Spectrum spectrum{.kind = is_of_wind ? SpectrumKind::pierson_moskowitz : SpectrumKind::jonswap,
                    .significant_height = unless_zero(given.significant_height),
                    .peak_period = unless_zero(given.peak_period),
                    .wind_speed = unless_zero(given.wind_speed),
                    .direction = given.direction,
                    .spread = given.spread,
                    .steepness = given.steepness,
                    .seed = given.seed};
  if (given.gamma != 0) spectrum.gamma = given.gamma;
  if (given.sea_state != 0) spectrum.sea_state = given.sea_state;
  if (given.components != 0) spectrum.components = given.components;
  return spectrum;
}

SeaSpec sea_spec_of(const TwinbitSeaSpec& given, const Water& water) {
  SeaSpec sea{.water = water};
  for (const TwinbitWave& wave : read_all(given.waves, given.wave_count, "waves"))
    sea.waves.push_back(wave_of(wave));
  for (const TwinbitSpectrum& spectrum : read_all(given.spectra, given.spectrum_count, "spectra"))
    sea.spectra.push_back(spectrum_of(spectrum));
  return sea;
}

TwinbitOcean ocean_of(OceanSpec spec, double step, int32_t threads, std::string warnings = {}) {
  if (step != 0) spec.step = step;
  spec.foam.reset();  // No call here reads it, and it changes nothing else.
  TwinbitOcean ocean{OceanSimulation(spec, Device::open("cpu", {.threads = threads})),
                     std::move(warnings)};
  ocean.describe_ships();
  return ocean;
}

const Sea& sea_of(const TwinbitOcean* ocean) {
  return required(ocean, "ocean").simulation.sea();
}

/// Each record is a row of numbers.
template <class Number, class Record>
AnyView rows_of(Record* first, size_t count, const char* name) {
  const Shape shape{std::ssize(array_of(first, count, name)), sizeof(Record) / sizeof(Number)};
  return AnyView::adopt(first, type_of<Number>(), shape);
}

}  // namespace

TwinbitStatus twinbit_ocean_create(const TwinbitOceanSpec* spec, TwinbitOcean** ocean) {
  return guarded([&] {
    create(ocean, "ocean", [&] {
      const TwinbitOceanSpec given = read(spec, "spec");
      Water water{.depth = unless_zero(given.depth), .current = {given.current_x, given.current_z}};
      if (given.gravity != 0) water.gravity = given.gravity;
      if (given.density != 0) water.density = given.density;
      return ocean_of(
          {.sea = sea_spec_of(read_or_zero(given.sea, "sea"), water), .wakes = given.no_wakes == 0},
          given.step, given.threads);
    });
  });
}

TwinbitStatus twinbit_ocean_load(const char* path, double step, int32_t threads,
                                 TwinbitOcean** ocean) {
  return guarded([&] {
    create(ocean, "ocean", [&] {
      Scene scene = read_scene(text_of(path, "path"), {.ocean_only = true});
      return ocean_of(std::move(scene.ocean), step, threads, lines_of(scene.warnings));
    });
  });
}

void twinbit_ocean_destroy(TwinbitOcean* ocean) {
  delete ocean;
}

TwinbitStatus twinbit_ocean_get_warnings(const TwinbitOcean* ocean, const char** warnings) {
  return guarded(
      [&] { required(warnings, "warnings") = required(ocean, "ocean").warnings.c_str(); });
}

TwinbitStatus twinbit_ocean_get_time(const TwinbitOcean* ocean, double* time) {
  return guarded([&] { required(time, "time") = required(ocean, "ocean").simulation.time(); });
}

TwinbitStatus twinbit_ocean_step(TwinbitOcean* ocean) {
  return guarded([&] { required(ocean, "ocean").simulation.step(); });
}

TwinbitStatus twinbit_ocean_advance_to(TwinbitOcean* ocean, double time) {
  return guarded([&] { required(ocean, "ocean").simulation.advance_to(time); });
}

TwinbitStatus twinbit_ocean_touch(TwinbitOcean* ocean, double x, double z, double amplitude,
                                  double wavelength) {
  return guarded([&] {
    required(ocean, "ocean")
        .simulation.touch({.x = x, .z = z, .amplitude = amplitude, .wavelength = wavelength});
  });
}

TwinbitStatus twinbit_ocean_fade_to(TwinbitOcean* ocean, const TwinbitSeaSpec* sea,
                                    double seconds) {
  return guarded([&] {
    OceanSimulation& simulation = required(ocean, "ocean").simulation;
    const Sea next(sea_spec_of(read(sea, "sea"), simulation.sea().water()));
    const double now = simulation.time();
    simulation.set_waves(Sea::fade(simulation.sea(), next, now, now + seconds));
  });
}

TwinbitStatus twinbit_ocean_probe(const TwinbitOcean* ocean, const TwinbitDevice* device,
                                  const TwinbitProbe* probes, size_t count, TwinbitWater* results) {
  return guarded([&] {
    static_assert(sizeof(TwinbitProbe) == sizeof(ProbePoint) &&
                  sizeof(TwinbitWater) == sizeof(WaterPoint));
    // For a few points, `Sea::probe` is quicker and allocates nothing. For many, it may pick a GPU.
    constexpr size_t kFew = 64;
    const Sea& sea = sea_of(ocean);
    if (device == nullptr && count <= kFew) {
      sea.probe(array_of(reinterpret_cast<const ProbePoint*>(probes), count, "probes"),
                array_of(reinterpret_cast<WaterPoint*>(results), count, "results"));
    } else {
      probe_sea(placement_of(device), sea, rows_of<double>(probes, count, "probes"),
                rows_of<float>(results, count, "results"));
    }
  });
}

TwinbitStatus twinbit_ocean_grid(const TwinbitOcean* ocean, const TwinbitDevice* device,
                                 const TwinbitArea* area, double time, int32_t width,
                                 int32_t height, TwinbitGridVertex* vertices) {
  return guarded([&] {
    const auto [x0, z0, x1, z1] = required(area, "area");
    if (width < 1 || height < 1)
      refuse("the grid is {} by {}, but each side must be 1 or more", width, height);
    const AnyView rows = rows_of<float>(vertices, int64_t{width} * height, "vertices");
    sea_grid(placement_of(device), sea_of(ocean), {x0, z0, x1, z1}, time,
             rows.reshape({height, width, 6}));
  });
}

TwinbitStatus twinbit_ocean_displace(const TwinbitOcean* ocean, const TwinbitDevice* device,
                                     double origin_x, double origin_z, double time,
                                     const float* rest, size_t count, TwinbitSeaVertex* results) {
  return guarded([&] {
    displace(placement_of(device), sea_of(ocean),
             rows_of<float>(reinterpret_cast<const std::array<float, 3>*>(rest), count, "rest"),
             {origin_x, origin_z}, time, rows_of<float>(results, count, "results"));
  });
}

TwinbitStatus twinbit_ocean_get_shader_row_count(const TwinbitOcean* ocean, size_t* count) {
  return guarded([&] { required(count, "count") = sea_shader_row_count(sea_of(ocean)); });
}

TwinbitStatus twinbit_ocean_get_shader_rows(const TwinbitOcean* ocean, double origin_x,
                                            double origin_z, double time, int32_t* rows,
                                            size_t capacity) {
  return guarded([&] {
    write_sea_shader_rows(sea_of(ocean), {origin_x, origin_z}, time,
                          array_of(reinterpret_cast<SeaShaderRow*>(rows), capacity, "rows"));
  });
}
