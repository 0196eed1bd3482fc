// Each case is made through the C API and through the C++ one, and the bits are compared.
#include "capi/c_test.h"
#include "twinbit/scene.h"
#include "twinbit/sea_shader.h"

namespace twinbit::test {
namespace {

std::array<double, 3> numbers_of(const TwinbitVector& vector) {
  return {vector.x, vector.y, vector.z};
}

void expect_same_ship(const TwinbitOcean* ocean, const Fleet& fleet, int ship) {
  auto state = sized<TwinbitShipState>();
  std::array<double, 12> matrix{};
  EXPECT_OK(twinbit_ship_get_state(ocean, ship, &state));
  EXPECT_OK(twinbit_ship_get_matrix(ocean, ship, matrix.data()));
  const ShipState expected = fleet.state(ship);
  EXPECT_EQ(numbers_of(state.position), expected.position);
  EXPECT_EQ(numbers_of(state.velocity), expected.velocity);
  EXPECT_EQ(numbers_of(state.angular_velocity), expected.angular_velocity);
  EXPECT_EQ(std::tie(state.roll, state.pitch, state.yaw),
            std::tie(expected.roll, expected.pitch, expected.yaw));
  EXPECT_EQ(matrix, fleet.model_matrix(ship));
}

/// Every field differs from its default.
struct Twins {
  Twins() {
    const auto wave = sized<TwinbitWave>({0, 0.2, 0, 5, 20, 0.7, 40});
    const std::array spectra{sized<TwinbitSpectrum>({0, 0.8, 6, 2, 0, 70, 20, 0.5, 9, 0, 12}),
                             sized<TwinbitSpectrum>({.wind_speed = 4, .seed = 2, .components = 5}),
                             sized<TwinbitSpectrum>({.seed = 3, .sea_state = 2, .components = 3})};
    const auto sea = sized<TwinbitSeaSpec>({0, &wave, 1, spectra.data(), spectra.size()});
    c = ocean_of(sized<TwinbitOceanSpec>({0, &sea, 9.7, 1000, 30, 0.2, -0.1, 0.05, 0, 1}));

    const TwinbitVector center{0.1, -0.4, 0};
    const PerMotion added{0.1, 0.5, 0.6, 0.1, 0.5, 0.4}, damping{0.02, 0.3, 0.2, 0.2, 0.3, 0.1};
    const auto launch = sized<TwinbitShipSpec>({0,
                                                "launch",
                                                TWINBIT_HULL_WIGLEY,
                                                TWINBIT_BUOYANCY_POINTS,
                                                12,
                                                2,
                                                4,
                                                nullptr,
                                                0,
                                                nullptr,
                                                0,
                                                0,
                                                1,
                                                &center,
                                                added.data(),
                                                damping.data(),
                                                -3,
                                                2,
                                                15,
                                                4,
                                                0.2});
    EXPECT_OK(twinbit_ship_add(c.get(), &launch, nullptr));
    cpp.add_ship({.hull = HullKind::wigley,
                  .size = {{12, 2, 4}},
                  .draft = 1,
                  .center_of_mass = {{0.1, -0.4, 0}},
                  .added_mass = added,
                  .damping = damping,
                  .position = {-3, 2},
                  .direction = 15,
                  .speed = 4,
                  .method = BuoyancyMethod::points,
                  .forecast = 0.2});
  }

  void advance_to(double time) {
    EXPECT_OK(twinbit_ocean_advance_to(c.get(), time));
    cpp.advance_to(time);
    for (int ship = 0; ship < cpp.fleet().size(); ++ship)
      expect_same_ship(c.get(), cpp.fleet(), ship);
  }

  Held<TwinbitOcean> c{nullptr, nullptr};
  OceanSimulation cpp{OceanSpec{
      .sea = {{9.7, 1000, 30, {0.2, -0.1}},
              {{.amplitude = 0.2, .period = 5, .direction = 20, .steepness = 0.7, .phase = 40}},
              {{.significant_height = 0.8,
                .peak_period = 6,
                .gamma = 2,
                .direction = 70,
                .spread = 20,
                .steepness = 0.5,
                .components = 12,
                .seed = 9},
               {.kind = SpectrumKind::pierson_moskowitz,
                .wind_speed = 4,
                .spread = 0,
                .steepness = 0,
                .components = 5,
                .seed = 2},
               {.sea_state = 2, .spread = 0, .steepness = 0, .components = 3, .seed = 3}}},
      .step = 0.05}};
};

using COcean = DeviceTest;
TWINBIT_TEST_ON_EVERY_DEVICE(COcean);

TEST_P(COcean, HasTheSurfaceOfTheLibrary) {
  Twins twins;
  TwinbitOcean* ocean = twins.c.get();
  const auto wave = sized<TwinbitWave>({.amplitude = 0.5, .wavelength = 30, .steepness = 1});
  const auto next = sized<TwinbitSeaSpec>({.waves = &wave, .wave_count = 1});
  twins.advance_to(1);
  EXPECT_OK(twinbit_ocean_touch(ocean, 4, 5, 0.2, 3));
  EXPECT_OK(twinbit_ocean_fade_to(ocean, &next, 6));
  twins.cpp.touch({.x = 4, .z = 5, .amplitude = 0.2, .wavelength = 3});
  const Sea& sea = twins.cpp.sea();
  twins.cpp.set_waves(
      Sea::fade(sea, Sea({sea.water(), {{.amplitude = 0.5, .wavelength = 30}}}), 1, 7));
  twins.advance_to(4);

  const Held<TwinbitDevice> named = device_named(GetParam());
  const Array<double> points = array_of<double>({2, 3}, {1, 2, 4, 6, 3, 4.01});
  for (const TwinbitDevice* device : {named.get(), static_cast<TwinbitDevice*>(nullptr)}) {
    std::vector<TwinbitWater> water(2);
    EXPECT_OK(twinbit_ocean_probe(ocean, device, reinterpret_cast<TwinbitProbe*>(points.data()), 2,
                                  water.data()));
    EXPECT_TRUE(same_bytes(water, probe_sea(sea, points)));
  }

  const TwinbitArea area{-5, -4, 15, 9};
  std::vector<TwinbitGridVertex> grid(size_t{9} * 7);
  EXPECT_OK(twinbit_ocean_grid(ocean, named.get(), &area, 4, 9, 7, grid.data()));
  EXPECT_TRUE(same_bytes(grid, sea_grid(sea, {-5, -4, 15, 9}, 4, 9, 7)));

  const Array<float> rest = counting<float>({5, 3});
  std::vector<TwinbitSeaVertex> moved(5);
  EXPECT_OK(twinbit_ocean_displace(ocean, named.get(), 1, -2, 4, rest.data(), 5, moved.data()));
  EXPECT_TRUE(same_bytes(moved, displace(sea, rest, {1, -2}, 4)));

  size_t count = 0;
  EXPECT_OK(twinbit_ocean_get_shader_row_count(ocean, &count));
  std::vector<SeaShaderRow> rows(count), expected(sea_shader_row_count(sea));
  EXPECT_OK(twinbit_ocean_get_shader_rows(ocean, 1, -2, 4, rows[0].data(), count));
  write_sea_shader_rows(sea, {1, -2}, 4, expected);
  EXPECT_EQ(rows, expected);
}

TEST(CShips, ObeyEachOrder) {
  Twins twins;
  TwinbitOcean* ocean = twins.c.get();
  Fleet& fleet = twins.cpp.fleet();
  EXPECT_OK(twinbit_ship_set_speed(ocean, 0, 3));
  EXPECT_OK(twinbit_ship_set_direction(ocean, 0, 50));
  fleet.set_speed(0, 3);
  fleet.set_direction(0, 50);
  twins.advance_to(1);
  const std::array<double, 4> route{20, -30, 50, 0};
  EXPECT_OK(twinbit_ship_set_route(ocean, 0, route.data(), 2));
  fleet.set_route(0, {{20, -30}, {50, 0}});
  twins.advance_to(2);
  EXPECT_OK(twinbit_ship_set_thrust(ocean, 0, 5000));
  EXPECT_OK(twinbit_ship_set_rudder(ocean, 0, -20));
  EXPECT_OK(twinbit_ocean_step(ocean));
  fleet.set_thrust(0, 5000);
  fleet.set_rudder(0, -20);
  twins.advance_to(3);
}

TEST(CShips, GiveForcesForAnyState) {
  Twins twins;
  const auto state = sized<TwinbitShipState>({0, {1, -0.3, 2}, 5, 3, 40, {2, 0, 1}, {0.1, 0, 0.2}});
  const ShipState same{{1, -0.3, 2}, 5, 3, 40, {2, 0, 1}, {0.1, 0, 0.2}};
  auto forces = sized<TwinbitShipForces>();
  EXPECT_OK(twinbit_ship_get_forces(twins.c.get(), 0, &state, 0.02, &forces));
  const ShipForces expected = twins.cpp.fleet().forces(0, twins.cpp.sea(), same, 0.02);
  for (const auto& [found, load] : {std::pair{forces.total, expected.total},
                                    {forces.buoyancy, expected.buoyancy},
                                    {forces.damping, expected.damping},
                                    {forces.drive, expected.drive}}) {
    EXPECT_EQ(numbers_of(found.force), load.force);
    EXPECT_EQ(numbers_of(found.torque), load.torque);
  }
  EXPECT_OK(twinbit_ship_set_state(twins.c.get(), 0, &state));
  twins.cpp.fleet().set_state(0, same);
  twins.advance_to(0.5);
}

TEST(CShips, MayBeMeshesThatAreAddedLater) {
  Twins twins;
  auto first = sized<TwinbitShipSummary>();
  EXPECT_OK(twinbit_ship_get_summary(twins.c.get(), 0, &first));
  twins.advance_to(1);
  const Mesh wedge{array_of<float>({4, 3}, {3, 1, 0, -3, 1, 2, -3, 1, -2, -1, -1, 0}),
                   array_of<uint32_t>({4, 3}, {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3})};
  const auto spec = sized<TwinbitShipSpec>({.hull = TWINBIT_HULL_MESH,
                                            .length = 9,
                                            .vertices = wedge.positions.data(),
                                            .vertex_count = 4,
                                            .triangles = wedge.triangles.data(),
                                            .triangle_count = 4,
                                            .mass = 9000,
                                            .z = 20});
  int32_t ship = 0;
  EXPECT_OK(twinbit_ship_add(twins.c.get(), &spec, &ship));
  EXPECT_EQ(ship, twins.cpp.add_ship({.hull = HullKind::mesh,
                                      .mesh = wedge,
                                      .length = 9,
                                      .forward = ModelAxis::plus_x,
                                      .mass = 9000,
                                      .position = {0, 20}}));
  twins.advance_to(1.5);

  auto summary = sized<TwinbitShipSummary>();
  EXPECT_OK(twinbit_ship_get_summary(twins.c.get(), ship, &summary));
  const ShipSummary& expected = twins.cpp.fleet().summary(ship);
  EXPECT_EQ((std::array{summary.length, summary.height, summary.beam}), (std::array{9., 3., 6.}));
  EXPECT_EQ(std::tie(summary.mass, summary.draft), std::tie(expected.mass, expected.draft));
  EXPECT_EQ(numbers_of(summary.center_of_mass), expected.center_of_mass);
  EXPECT_EQ(numbers_of(summary.gyration), expected.gyration);
  EXPECT_STREQ(first.name, "launch");  // Its text has outlived the growth of the fleet.
}

TEST(CShips, ComeFromASceneFile) {
  const char* path = "examples/scenes/wake.toml";
  TwinbitOcean* loaded = nullptr;
  EXPECT_OK(twinbit_ocean_load(path, 0, 0, &loaded));
  const Held<TwinbitOcean> ocean(loaded, twinbit_ocean_destroy);
  int32_t count = 0, dinghy = 0;
  EXPECT_OK(twinbit_ship_count(loaded, &count));
  EXPECT_OK(twinbit_ship_find(loaded, "dinghy", &dinghy));
  EXPECT_EQ(count, 2);
  EXPECT_EQ(dinghy, 1);
  EXPECT_TRUE(says("there are 'launch' 'dinghy'", twinbit_ship_find(loaded, "yacht", &dinghy)));

  OceanSimulation expected(read_scene(path).ocean);
  expected.advance_to(0.21);
  double time = 0;
  EXPECT_OK(twinbit_ocean_advance_to(loaded, 0.21));
  EXPECT_OK(twinbit_ocean_get_time(loaded, &time));
  EXPECT_EQ(time, expected.time());
  expect_same_ship(loaded, expected.fleet(), 0);
}

}  // namespace
}  // namespace twinbit::test
