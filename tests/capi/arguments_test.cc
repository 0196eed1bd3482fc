#include <cmath>
#include <thread>

#include "capi/c_test.h"
#include "support/temp_folder.h"

namespace twinbit::test {
namespace {

const auto kBarge = sized<TwinbitShipSpec>({.length = 20, .height = 4, .beam = 8, .draft = 2});

/// The call succeeds, and is refused with a null in place of any one pointer but a device.
template <class... Parameters>
void expect_needs_pointers(TwinbitStatus (*function)(Parameters...),
                           std::type_identity_t<Parameters>... arguments) {
  for (size_t null = 0; null < sizeof...(Parameters); ++null) {
    size_t index = 0;
    bool has_null = false;
    const auto pass = [&]<class T>(T argument) {
      constexpr bool kIsNeeded = std::is_pointer_v<T> && !std::is_same_v<T, const TwinbitDevice*>;
      if (index++ != null || !kIsNeeded) return argument;
      has_null = true;
      return T{};
    };
    const std::tuple<Parameters...> passed{pass(arguments)...};
    if (!has_null) continue;
    EXPECT_TRUE(says("` is null", std::apply(function, passed))) << "argument " << null;
  }
  EXPECT_OK(function(arguments...));
}

TEST(CArguments, OfAnOceanMayNotBeNull) {
  const auto spec = sized<TwinbitOceanSpec>();
  const auto sea = sized<TwinbitSeaSpec>();
  TwinbitOcean* ocean = nullptr;
  expect_needs_pointers(twinbit_ocean_load, "examples/scenes/wave.toml", 0, 0, &ocean);
  twinbit_ocean_destroy(ocean);
  expect_needs_pointers(twinbit_ocean_create, &spec, &ocean);
  const char* text = nullptr;
  double time = 0;
  size_t count = 0;
  const TwinbitProbe probe{};
  const TwinbitArea area{0, 0, 1, 1};
  const std::array<float, 3> rest{};
  TwinbitWater water;
  std::array<TwinbitGridVertex, 4> grid{};
  TwinbitSeaVertex vertex;
  std::array<int32_t, 400> rows{};
  expect_needs_pointers(twinbit_ocean_get_warnings, ocean, &text);
  expect_needs_pointers(twinbit_ocean_get_time, ocean, &time);
  expect_needs_pointers(twinbit_ocean_step, ocean);
  expect_needs_pointers(twinbit_ocean_advance_to, ocean, 1);
  expect_needs_pointers(twinbit_ocean_touch, ocean, 0, 0, 0.1, 2);
  expect_needs_pointers(twinbit_ocean_fade_to, ocean, &sea, 1);
  expect_needs_pointers(twinbit_ocean_probe, ocean, nullptr, &probe, 1, &water);
  expect_needs_pointers(twinbit_ocean_grid, ocean, nullptr, &area, 0, 2, 2, grid.data());
  expect_needs_pointers(twinbit_ocean_displace, ocean, nullptr, 0, 0, 0, rest.data(), 1, &vertex);
  expect_needs_pointers(twinbit_ocean_get_shader_row_count, ocean, &count);
  expect_needs_pointers(twinbit_ocean_get_shader_rows, ocean, 0, 0, 0, rows.data(), 100);
  EXPECT_OK(twinbit_ocean_probe(ocean, nullptr, nullptr, 0, nullptr));
  EXPECT_OK(twinbit_ocean_displace(ocean, nullptr, 0, 0, 0, nullptr, 0, nullptr));
  twinbit_ocean_destroy(ocean);
  twinbit_ocean_destroy(nullptr);
}

TEST(CArguments, OfAShipMayNotBeNull) {
  const Held<TwinbitOcean> held = ocean_of();
  TwinbitOcean* ocean = held.get();
  EXPECT_TRUE(says("`ocean` is null", twinbit_ship_add(nullptr, &kBarge, nullptr)));
  EXPECT_TRUE(says("`spec` is null", twinbit_ship_add(ocean, nullptr, nullptr)));
  EXPECT_OK(twinbit_ship_add(ocean, &kBarge, nullptr));
  int32_t number = 0;
  auto summary = sized<TwinbitShipSummary>();
  auto state = sized<TwinbitShipState>();
  auto forces = sized<TwinbitShipForces>();
  std::array<double, 12> numbers{};
  expect_needs_pointers(twinbit_ship_count, ocean, &number);
  expect_needs_pointers(twinbit_ship_find, ocean, "", &number);
  expect_needs_pointers(twinbit_ship_get_summary, ocean, 0, &summary);
  expect_needs_pointers(twinbit_ship_get_state, ocean, 0, &state);
  expect_needs_pointers(twinbit_ship_set_state, ocean, 0, &state);
  expect_needs_pointers(twinbit_ship_get_matrix, ocean, 0, numbers.data());
  expect_needs_pointers(twinbit_ship_set_route, ocean, 0, numbers.data(), 2);
  expect_needs_pointers(twinbit_ship_get_forces, ocean, 0, &state, 0, &forces);
  for (const auto order : {twinbit_ship_set_speed, twinbit_ship_set_direction,
                           twinbit_ship_set_thrust, twinbit_ship_set_rudder}) {
    expect_needs_pointers(order, ocean, 0, 1);
    EXPECT_TRUE(says("there is no ship 1", order(ocean, 1, 1)));
    EXPECT_TRUE(says("nan", order(ocean, 0, NAN)));
  }
}

TEST(CArguments, OfAModelOrADeviceMayNotBeNull) {
  TwinbitDevice* device = nullptr;
  TwinbitModel* model = nullptr;
  EXPECT_TRUE(says("`path` is null", twinbit_model_load(nullptr, &model)));
  expect_needs_pointers(twinbit_device_open, "cpu", 1, &device);
  expect_needs_pointers(twinbit_model_create_figure, &model);
  int32_t number = 0;
  const char* name = nullptr;
  double time = 0;
  auto options = sized<TwinbitPoseOptions>();
  std::vector<TwinbitMatrix> room(100);
  expect_needs_pointers(twinbit_model_get_joint_count, model, &number);
  expect_needs_pointers(twinbit_model_get_joint_name, model, 0, &name);
  expect_needs_pointers(twinbit_model_get_clip_count, model, &number);
  expect_needs_pointers(twinbit_model_get_clip, model, 0, &name, &time);
  expect_needs_pointers(twinbit_model_find_clip, model, "run", &number);
  expect_needs_pointers(twinbit_model_pose, model, device, &options, &time, 1, room.data(), 100);

  const auto posed = [&](size_t count, size_t capacity) {
    return twinbit_model_pose(model, device, &options, &time, count, room.data(), capacity);
  };
  EXPECT_OK(posed(0, 0));
  EXPECT_TRUE(says("there is room for 10 matrices", posed(1, 10)));
  EXPECT_TRUE(says("the count of `times`", posed(SIZE_MAX, 100)));
  options.clip = 4;
  EXPECT_TRUE(says("clip", posed(1, 100)));
  EXPECT_TRUE(says("from 0 to 3", twinbit_model_get_clip(model, 4, &name, &time)));
  EXPECT_TRUE(says("`joint` is -1", twinbit_model_get_joint_name(model, -1, &name)));
  twinbit_model_destroy(model);
  twinbit_device_destroy(device);
}

TEST(CErrors, HaveAStatusForTheirKindAndLeaveNoHandle) {
  const TempFolder folder;
  const std::filesystem::path scene = folder / "sea.toml";
  const Held<TwinbitOcean> other = ocean_of();
  TwinbitOcean* ocean = other.get();
  EXPECT_TRUE(
      says("sea.toml", twinbit_ocean_load(scene.c_str(), 0, 0, &ocean), TWINBIT_FILE_SYSTEM));
  EXPECT_EQ(ocean, nullptr);
  std::ofstream(scene) << "[[wave]]\namplitud = 1\n";
  EXPECT_TRUE(
      says("sea.toml:2", twinbit_ocean_load(scene.c_str(), 0, 0, &ocean), TWINBIT_BAD_FILE));

  TwinbitDevice* device = nullptr;
  EXPECT_TRUE(says("cuda", twinbit_device_open("cuda:99", 0, &device), TWINBIT_DEVICE_UNAVAILABLE));
  EXPECT_TRUE(says("abacus", twinbit_device_open("abacus", 0, &device)));
  EXPECT_TRUE(says("threads", twinbit_device_open("cpu", -1, &device)));

  TwinbitShipSpec lead = kBarge;
  lead.draft = 0;
  lead.mass = 1e9;
  EXPECT_TRUE(says("twinbit_ship_add: ship 0: ", twinbit_ship_add(other.get(), &lead, nullptr)));
  lead.hull = 3;
  EXPECT_TRUE(says("`hull` is 3", twinbit_ship_add(other.get(), &lead, nullptr)));
}

TEST(CErrors, BelongToTheirThread) {
  EXPECT_NE(twinbit_ocean_step(nullptr), TWINBIT_OK);
  std::thread([] {
    EXPECT_STREQ(twinbit_last_error(), "");
    EXPECT_TRUE(says("twinbit_ship_count", twinbit_ship_count(nullptr, nullptr)));
  }).join();
  EXPECT_STREQ(twinbit_last_error(), "twinbit_ocean_step: `ocean` is null");
  EXPECT_EQ(twinbit_version(), version());
}

template <class T>
struct OfALaterRelease {
  explicit OfALaterRelease(T known = {}) : start(known) { start.struct_size = sizeof *this; }

  T start;
  double more = 0;
};

TEST(CStructs, OfALaterReleaseServeUntilANewFieldIsSet) {
  std::array waves{OfALaterRelease<TwinbitWave>({.amplitude = 0.25, .wavelength = 50}),
                   OfALaterRelease<TwinbitWave>({.amplitude = 0.5, .wavelength = 70})};
  const auto sea = sized<TwinbitSeaSpec>({.waves = &waves[0].start, .wave_count = 2});
  const Held<TwinbitOcean> ocean = ocean_of(sized<TwinbitOceanSpec>({.sea = &sea}));
  const TwinbitProbe crests{};
  TwinbitWater water{};
  EXPECT_OK(twinbit_ocean_probe(ocean.get(), nullptr, &crests, 1, &water));
  EXPECT_NEAR(water.height, 0.75, 1e-6);
  waves[1].more = 1;
  EXPECT_TRUE(says("a later release", twinbit_ocean_fade_to(ocean.get(), &sea, 1)));

  OfALaterRelease<TwinbitShipSummary> summary;
  summary.more = 7;
  EXPECT_OK(twinbit_ship_add(ocean.get(), &kBarge, nullptr));
  EXPECT_OK(twinbit_ship_get_summary(ocean.get(), 0, &summary.start));
  EXPECT_EQ(summary.start.struct_size, sizeof summary);
  EXPECT_EQ(summary.start.beam, 8);
  EXPECT_EQ(summary.more, 0);

  TwinbitShipState unsized{};
  EXPECT_TRUE(
      says("struct_size of `state` is 0", twinbit_ship_get_state(ocean.get(), 0, &unsized)));
  EXPECT_TRUE(
      says("struct_size of `state` is 0", twinbit_ship_set_state(ocean.get(), 0, &unsized)));
}

// Callers were compiled with these sizes. When a struct grows, give `kFirstSize` its size from
// here.
TEST(CStructs, KeepTheSizesOfTheFirstRelease) {
  EXPECT_EQ(
      (std::array{sizeof(TwinbitWave), sizeof(TwinbitSpectrum), sizeof(TwinbitSeaSpec),
                  sizeof(TwinbitOceanSpec), sizeof(TwinbitShipSpec), sizeof(TwinbitShipSummary),
                  sizeof(TwinbitShipState), sizeof(TwinbitShipForces), sizeof(TwinbitPoseOptions),
                  sizeof(TwinbitImage), sizeof(TwinbitBlurOptions), sizeof(TwinbitResizeOptions)}),
      (std::array<size_t, 12>{56, 80, 40, 72, 160, 112, 104, 200, 24, 40, 40, 16}));
}

}  // namespace
}  // namespace twinbit::test
