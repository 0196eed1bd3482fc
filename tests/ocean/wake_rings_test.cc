#include <cmath>
#include <numbers>

#include "support/devices.h"
#include "support/errors.h"
#include "twinbit/wake.h"

namespace twinbit::test {
namespace {

constexpr double kGravity = Water{}.gravity;
constexpr double kTurn = 2 * std::numbers::pi;
constexpr Ring kRing{.amplitude = 0.2, .wavelength = 4};
const double kPeriod = std::sqrt(kTurn * kRing.wavelength / kGravity);

Sea with(const Ring& ring, const SeaSpec& spec = {}) {
  return Sea(spec).with_rings({&ring, 1});
}

SeaSpec swell() {
  return {.waves = {{.amplitude = 0.5, .wavelength = 20, .direction = 30}}};
}

/// The highest crest or deepest trough on the x axis: where it is, and its size.
std::pair<double, double> extreme_of(const Sea& sea, double time) {
  std::pair<double, double> most;
  for (int step = 0; step < 2000; ++step) {
    const double size = std::abs(sea.probe(step * 0.05, 0, time).height);
    if (size > most.second) most = {step * 0.05, size};
  }
  return most;
}

Array<float> underwater(const Sea& sea, double x, double y, double time) {
  return probe_underwater(sea, array_of<double>({1, 4}, {x, y, 0, time}));
}

TEST(Rings, StartFlatAndSpreadAtTheGroupSpeed) {
  const Sea sea = with(kRing);
  EXPECT_EQ(extreme_of(sea, -1).second, 0);
  EXPECT_EQ(extreme_of(sea, 0).second, 0);
  EXPECT_NEAR(sea.probe(0, 0, kPeriod).height, -kRing.amplitude, 0.001);
  const auto [near, high] = extreme_of(sea, 5 * kPeriod);
  const auto [far, low] = extreme_of(sea, 10 * kPeriod);
  EXPECT_NEAR(near, 2.5 * kRing.wavelength, 2);
  EXPECT_NEAR(far, 5 * kRing.wavelength, 2);
  EXPECT_LT(low, high / 2);
  EXPECT_GT(low, high / 4);
  EXPECT_EQ(sea.probe(12, 0, 9).height, sea.probe(0, -12, 9).height);
}

TEST(Rings, HaveCauchyAndPoissonsPhase) {
  const Sea sea = with(kRing);
  const double time = 20;
  for (int turn = 5; turn < 9; ++turn) {
    const double node = kGravity * time * time / (4 * kTurn * (turn + 0.25));
    EXPECT_LT(sea.probe(node - 0.25, 0, time).height, 0) << turn;
    EXPECT_GT(sea.probe(node + 0.25, 0, time).height, 0) << turn;
  }
}

TEST(Rings, HaveTheSlopeAndTheRiseOfTheirHeight) {
  const Sea sea = with(kRing);
  constexpr double kHalf = 1. / 256;
  for (const auto [x, z, time] :
       {std::array{0.5, 1., 1.5}, {3., -4., 5.}, {-11., 9., 13.}, {40., 33., 25.}}) {
    const auto change = [&](double dx, double dz, double dt) {
      return (sea.probe(x + dx, z + dz, time + dt).height -
              sea.probe(x - dx, z - dz, time - dt).height) /
             (2 * kHalf);
    };
    const WaterPoint water = sea.probe(x, z, time);
    const double tolerance = 0.002 * (std::abs(water.height) + std::abs(water.velocity[1]));
    EXPECT_GT(tolerance, 0);
    EXPECT_NEAR(-water.normal[0] / water.normal[1], change(kHalf, 0, 0), tolerance);
    EXPECT_NEAR(-water.normal[2] / water.normal[1], change(0, kHalf, 0), tolerance);
    EXPECT_NEAR(water.velocity[1], change(0, 0, kHalf), tolerance);
  }
}

TEST(Rings, DriftWithTheCurrent) {
  const Sea drifting = with(kRing, {.water = {.current = {30, -2}}});
  EXPECT_NEAR(drifting.probe(7 + 240, -16, 8).height, with(kRing).probe(7, 0, 8).height, 1e-6);
  EXPECT_GT(std::abs(with(kRing).probe(7, 0, 8).height), 1e-3);
}

TEST(Rings, AreTheSameFarAwayAndAfterAMonth) {
  Ring far = kRing;
  far.x = 131072 - 3;  // Where 32-bit coordinates wrap.
  far.z = -1e7;
  far.time = 30 * 86400;
  const WaterPoint there = with(far).probe(far.x + 7, far.z - 2, far.time + 6);
  const WaterPoint here = with(kRing).probe(7, -2, 6);
  EXPECT_NE(here.height, 0);
  EXPECT_EQ(there.height, here.height);
  EXPECT_EQ(there.normal, here.normal);
  EXPECT_EQ(with(kRing).probe(7 + 65536, -2, 6).height, 0);
  EXPECT_EQ(with(kRing).probe(7, -2, 6 + 65536).height, 0);
}

TEST(Rings, FadeToNothingBeforeTheyAreDropped) {
  std::vector rings{kRing};
  EXPECT_EQ(drop_faded(rings, {}, 23.9 * kPeriod), 0);
  EXPECT_GT(extreme_of(with(kRing), 23.9 * kPeriod).second, 0);
  EXPECT_LT(extreme_of(with(kRing), 23.9 * kPeriod).second, 1e-6);
  EXPECT_EQ(extreme_of(with(kRing), 24 * kPeriod).second, 0);
  EXPECT_EQ(drop_faded(rings, {}, 24.001 * kPeriod), 1);
  EXPECT_TRUE(rings.empty());
}

TEST(Rings, AddUpWhereverTheyLie) {
  std::vector<Ring> rings;
  rings.reserve(300);
  for (int index = 0; index < 300; ++index) {
    rings.push_back({.x = index * 1.5 - 200,
                     .z = 1. * (index % 7),
                     .time = 1. * (index % 11),
                     .wavelength = 1. + index % 3,
                     .source = index % 2});
  }
  double sum = 0;
  for (const Ring& ring : rings) sum += with(ring).probe(3, 4, 14).height;
  EXPECT_GT(std::abs(sum), 1e-3);
  EXPECT_NEAR(Sea().with_rings(rings).probe(3, 4, 14).height, sum, 1e-6);
}

// Without the others, the few rings that can reach a place are too few to be looked up by strips.
TEST(Rings, OfThousandsOfSourcesGiveTheBitsOfTheFewNearby) {
  std::vector<Ring> rings;
  for (int source = 0; source < 3000; ++source) {
    const double spread = source % 2 == 0 ? 1 : 40;
    rings.push_back({(source * 7919 % 1201 - 600) * spread, (source * 4099 % 1303 - 650) * spread,
                     0, 0.2, source % 500 == 0 ? 60. : 2., source});
  }
  const Sea calm{SeaSpec{}};
  const Sea all = calm.with_rings(rings);
  int stirred = 0;
  for (size_t index = 0; index < rings.size(); index += 7) {
    const double x = rings[index].x + 3;
    const double z = rings[index].z - 4;
    std::vector<Ring> near;
    std::ranges::copy_if(rings, std::back_inserter(near), [&](const Ring& ring) {
      return std::hypot(ring.x - x, ring.z - z) < 16 * ring.wavelength;
    });
    ASSERT_LE(near.size(), 32);
    const auto height = all.probe(x, z, 6).height;
    EXPECT_EQ(height, calm.with_rings(near).probe(x, z, 6).height) << index;
    stirred += height != 0 ? 1 : 0;
  }
  EXPECT_GT(stirred, 400);
}

TEST(Rings, LeaveTheBitsOfWaterThatTheyDoNotReach) {
  const Area area{200, 0, 230, 30};
  const Sea waves(swell());
  const uint64_t plain = hash(sea_grid(waves, area, 5, 17, 9));
  EXPECT_EQ(hash(sea_grid(with(kRing, swell()), area, 5, 17, 9)), plain);
  EXPECT_EQ(hash(sea_grid(with({.x = 210}, swell()).with_rings({}), area, 5, 17, 9)), plain);
  EXPECT_NE(hash(sea_grid(with({.x = 210}, swell()), area, 5, 17, 9)), plain);
}

TEST(Rings, FadeWithDepth) {
  const Sea sea = with(kRing);
  const double time = 12 * kPeriod;
  const double x = std::sqrt(6 * 6 - 0.25) * kRing.wavelength;  // A crest of that wavelength.
  const WaterPoint surface = sea.probe(x, 0, time);
  ASSERT_GT(surface.height, 0.005);
  const double share = std::exp(-kTurn / kRing.wavelength);
  const Array<float> below = underwater(sea, x, -1, time);
  EXPECT_NEAR(below(0, 0), 1 + surface.height, 1e-6);
  EXPECT_NEAR(below(0, 1), 1 + surface.height * share, 1e-5);
  EXPECT_NEAR(below(0, 2), surface.velocity[0] * share, 1e-5);
  const Array<float> above = underwater(sea, x, 1, time);
  EXPECT_NEAR(above(0, 0), surface.height - 1, 1e-6);
  EXPECT_EQ(above(0, 1), above(0, 0));
  const double trough = sea.probe(0, 0, kPeriod).height;
  EXPECT_NEAR(underwater(sea, 0, trough - 1e-4, kPeriod)(0, 1), 1e-4, 1e-4);
}

TEST(Rings, OfOneSourceCanBeIgnored) {
  const std::vector<Ring> rings{{.x = 1, .source = 0}, {.z = 2, .source = 1}, {.x = -1}};
  const Array<double> point = array_of<double>({1, 4}, {0, -0.2, 0, 2});
  const auto ignoring = [&](int source) {
    const Array<float> result({1, 5});
    probe_underwater({}, Sea().with_rings(rings), point, filled<int32_t>({1}, source), result);
    return values_of<float>(result);
  };
  const auto seeing = [&](const std::vector<Ring>& some) {
    return values_of<float>(probe_underwater(Sea().with_rings(some), point));
  };
  EXPECT_EQ(ignoring(0), seeing({rings[1], rings[2]}));
  EXPECT_EQ(ignoring(1), seeing({rings[0], rings[2]}));
  EXPECT_EQ(ignoring(kNoSource), seeing(rings));
  EXPECT_NE(ignoring(0), ignoring(1));
}

TEST(Rings, WidenTheBoundsOnlyWhereTheyReach) {
  const Sea sea = with(kRing);
  EXPECT_NEAR(sea.bounds({-1, -1, 1, 1}).least[1], -kRing.amplitude, 1e-3);
  const Bounds aside = sea.bounds({10, -1, 12, 1});
  double most = 0;
  for (int step = 0; step < 400; ++step)
    most = std::max<double>(most, sea.probe(10, 0, step * 0.05).height);
  EXPECT_GT(aside.most[1], most);
  EXPECT_LT(aside.most[1], 1.3 * most);
  EXPECT_EQ(sea.bounds({200, 0, 210, 10}).most, Sea().bounds({200, 0, 210, 10}).most);
}

TEST(Rings, OutOfRangeAreRefused) {
  EXPECT_TRUE(is_refused("wavelength must be from 0.02 to 500", [] { with({.wavelength = 0}); }));
  EXPECT_TRUE(is_refused("amplitude", [] { with({.amplitude = NAN}); }));
  EXPECT_TRUE(is_refused("x must be", [] { with({.x = 1e9}); }));
  EXPECT_TRUE(is_refused("shorten the wavelength",
                         [] { with({.wavelength = 500}, {.water = {.current = {90, 0}}}); }));
}

class RingsOn : public DeviceTest {};
TWINBIT_TEST_ON_EVERY_DEVICE(RingsOn);

TEST_P(RingsOn, GridsMeshesAndProbesSeeOneSurface) {
  const Area area{1000, -2010, 1018, -1996};
  const Sea sea = with({.x = 1009, .z = -2003, .amplitude = 0.4, .wavelength = 4}, swell());
  const Array<float> grid = sea_grid(sea, area, 4, 10, 8, device()).to(Device::cpu());
  Array<float> rest({80, 3});
  Array<double> points({80, 3});
  for (int at = 0; at < 80; ++at) {
    const int row = at / 10;
    const int column = at % 10;
    const std::array<float, 6> vertex = sea_grid_vertex(sea, area, 4, 10, 8, row, column);
    EXPECT_TRUE(std::equal(vertex.begin(), vertex.end(), &grid(row, column, 0)));
    std::ranges::copy(std::array{column * 2.f, 0.f, row * 2.f}, &rest(at, 0));
    std::ranges::copy(std::array{area.x0 + vertex[0], area.z0 + vertex[2], 4.}, &points(at, 0));
  }
  const Array<float> mesh = displace(sea, rest, {area.x0, area.z0}, 4, device()).to(Device::cpu());
  const Array<float> probed = probe_sea(sea, points, device()).to(Device::cpu());
  for (int at = 0; at < 80; ++at) {
    const float* vertex = &grid(at / 10, at % 10, 0);
    EXPECT_EQ(probed(at, 0), sea.probe(points(at, 0), points(at, 1), 4).height);
    EXPECT_NEAR(probed(at, 0), vertex[1], 1e-3);
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(probed(at, 1 + axis), vertex[3 + axis], 1e-3);
    for (int field = 0; field < 6; ++field) EXPECT_NEAR(mesh(at, field), vertex[field], 1e-4);
  }
}

}  // namespace
}  // namespace twinbit::test
