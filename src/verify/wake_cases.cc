// The proof's cases for rings and foam. Their input is only noise, from which each makes its
// points.
#include "twinbit/wake.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

// Where and when the rings' 32-bit coordinates wrap.
constexpr Origin kPlace{98'304, -32'768};
constexpr double kTime = 79 * 32'768;
constexpr Water kWater{.current = {0.5, -0.25}};
constexpr HullSize kHull{12, 4, 1};

/// A ship that comes to `kPlace` in a curve.
Course course_at(double seconds_left) {
  return {kPlace.x - 4 * seconds_left,
          kPlace.z + 0.05 * seconds_left * seconds_left,
          {4, -0.1 * seconds_left}};
}

Sea stirred_sea(int seconds, int touches, uint64_t seed) {
  Random random(seed);
  const auto draw = [&](int least, int most) {
    return static_cast<double>(random.between(100 * int64_t{least}, 100 * int64_t{most})) / 100;
  };
  std::vector<Ring> rings;
  rings.reserve(touches);
  for (int index = 0; index < touches; ++index) {
    rings.push_back({kPlace.x + draw(-20, 20), kPlace.z + draw(-20, 20), kTime + draw(-30, 1),
                     draw(-1, 1), draw(1, 9), index % 3 - 1});
  }
  Wake wake{.hull = kHull, .source = 1};
  for (int left = seconds; left > 0; --left)
    wake.shed(kWater, course_at(left), kTime - left, 1, rings);
  return Sea({.water = kWater, .waves = {{.amplitude = 0.5, .wavelength = 30, .direction = 20}}})
      .with_rings(rings);
}

/// More sources than two levels of marks hold in a word each, and only a few of them near.
Sea crowded_sea(uint64_t seed) {
  Random random(seed);
  std::vector<Ring> rings;
  for (int source = 0; source < 1100; ++source) {
    const int64_t reach = source % 40 == 0 ? 30 : 9000;
    const auto draw = [&] { return static_cast<double>(random.between(-reach, reach)); };
    rings.push_back({kPlace.x + draw(), kPlace.z + draw(), kTime - 9, 0.5, 3, source});
  }
  return Sea({.water = kWater}).with_rings(rings);
}

/// Each column is its middle, give or take its span.
template <class T>
AnyArray points_from(const AnyView& noise, const std::array<double, 4>& middles,
                     const std::array<double, 4>& spans) {
  const Array<int32_t> numbers = noise.to(Device::cpu());
  const Array<T> points(noise.shape());
  for (int64_t index = 0; index < points.count(); ++index) {
    const int64_t column = index % noise.shape()[1];
    points.data()[index] =
        static_cast<T>(middles[column] + numbers.data()[index] * (spans[column] * 0x1p-31));
  }
  return points.to(noise.device());
}

AnyArray sources_for(const AnyView& points) {
  const Array<int32_t> sources({points.shape()[0]});
  for (int64_t index = 0; index < sources.count(); ++index)
    sources(index) = static_cast<int32_t>(index % 3) - 1;
  return sources.to(points.device());
}

Case grid_case(const Sea& sea, int64_t count) {
  return noise_case(
      "rings", "grid", {1, 2}, Type::float32, {3, (count + 2) / 3, 6},
      [=](const Placement& where, const AnyView& in, const AnyView& out) {
        const Array<double> at =
            points_from<double>(in, {kPlace.x, kPlace.z}, {5, 5}).to(Device::cpu());
        sea_grid(where, sea, {at(0, 0) - 40, at(0, 1) - 9, at(0, 0) + 9, at(0, 1) + 9}, kTime, out);
      });
}

Case mesh_case(const Sea& sea, int64_t count) {
  return noise_case("rings", "mesh", {count, 3}, Type::float32, {count, 7},
                    [=](const Placement& where, const AnyView& in, const AnyView& out) {
                      displace(where, sea, points_from<float>(in, {}, {50, 1, 30}), kPlace, kTime,
                               out);
                    });
}

Case probe_case(const Sea& sea, int64_t count) {
  return noise_case("rings", "probes", {count, 3}, Type::float32, {count, 7},
                    [=](const Placement& where, const AnyView& in, const AnyView& out) {
                      probe_sea(where, sea,
                                points_from<double>(in, {kPlace.x, kPlace.z, kTime}, {50, 30, 9}),
                                out);
                    });
}

Case underwater_case(const Sea& sea, int64_t count, bool ignores) {
  return noise_case("rings", ignores ? "others' underwater" : "underwater", {count, 4},
                    Type::float32, {count, 5},
                    [=](const Placement& where, const AnyView& in, const AnyView& out) {
                      const AnyArray points =
                          points_from<double>(in, {kPlace.x, -1, kPlace.z, kTime}, {50, 2, 30, 9});
                      if (ignores)
                        return probe_underwater(where, sea, points, sources_for(points), out);
                      probe_underwater(where, sea, points, out);
                    });
}

Case foam_case(int texels, int seconds, int64_t count) {
  return noise_case("foam", "trail", {count, 3}, Type::float32, {count},
                    [=](const Placement& where, const AnyView& in, const AnyView& out) {
                      FoamTrail trail(kHull, {.texels = texels, .width = 50, .spread = 1}, where);
                      for (int left = seconds; left > 0; --left)
                        trail.step(kWater, course_at(left), 1);
                      trail.sample(points_from<float>(in, {-12}, {15, 1, 8}), kPlace, out);
                    });
}

constexpr int kKinds = 5;

Case rings_case(int kind, const Sea& sea, int64_t count) {
  if (kind == 0) return grid_case(sea, count);
  if (kind == 1) return mesh_case(sea, count);
  if (kind == 2) return probe_case(sea, count);
  return underwater_case(sea, count, kind == 4);
}

}  // namespace

std::vector<Case> wake_cases(Random& random, int random_cases) {
  std::vector<Case> cases;
  for (int index = 0; index < kKinds + random_cases; ++index) {
    const auto touches = static_cast<int>(random.between(1, 6));
    const Sea sea = stirred_sea(index % 2, touches, random.next());
    cases.push_back(rings_case(index % kKinds, sea, random.between(1, 40)));
    const auto texels = static_cast<int>(random.between(8, 19));
    cases.push_back(foam_case(texels, 2, random.between(1, 40)));
  }
  const Sea crowded = crowded_sea(random.next());
  for (int kind = 0; kind < kKinds; ++kind) cases.push_back(rings_case(kind, crowded, 19));
  return cases;
}

std::vector<Case> pinned_wake_cases() {
  const Sea sea = stirred_sea(20, 10, 1);
  return {pinned(0xb90fc3a62d1b855b, grid_case(sea, 301)),
          pinned(0x5ca46b97c82e971e, mesh_case(sea, 201)),
          pinned(0x65e5ac6242949664, probe_case(sea, 201)),
          pinned(0x10b267ec1fa40e9f, underwater_case(sea, 201, false)),
          pinned(0xf5568dbb3d8e7da1, underwater_case(sea, 201, true)),
          pinned(0x97332a4f29142aeb, foam_case(67, 8, 2001)),
          // Its texels are so large that one kernel blurs and advances.
          pinned(0x12533a2de0abdf21, foam_case(39, 8, 2001))};
}

}  // namespace twinbit::detail
