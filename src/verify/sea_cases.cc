// The proof's cases for the sea. Their input is only noise, from which each makes its points.
#include <fmt/core.h>

#include "twinbit/sea.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

constexpr double kMonth = 30 * 86'400;

Sea sea_of(int components, uint64_t seed) {
  Sea first(
      {.water = {.depth = 15, .current = {0.5, -0.25}},
       .spectra = {{.sea_state = 5, .direction = 30, .components = components, .seed = seed}}});
  if (seed % 2 == 0) return first;
  return Sea::fade(first, Sea({.waves = {{.amplitude = 3, .wavelength = 20, .direction = 90}}}), 0,
                   2 * kMonth);
}

/// Of up to 100 km, or a month in the last column of doubles, where `noise` is.
template <class T>
AnyArray points_from(const AnyView& noise) {
  const Array<int32_t> numbers = noise.to(Device::cpu());
  const Array<T> points(noise.shape());
  const int64_t columns = noise.shape()[1];
  for (int64_t index = 0; index < points.count(); ++index) {
    const int64_t column = index % columns;
    const double most = sizeof(T) == 4                ? 100
                        : column + 1 == columns       ? kMonth
                        : columns == 4 && column == 1 ? 9
                                                      : 1e5;
    points.data()[index] = static_cast<T>(numbers.data()[index] * (most * 0x1p-31));
  }
  return points.to(noise.device());
}

Case case_of(const char* operation, const Sea& sea, const Shape& input, const Shape& result,
             const NoiseWork& work) {
  return noise_case(operation, fmt::format("{} waves", sea.waves().size()), input, Type::float32,
                    result, work);
}

Case grid_case(const Sea& sea, int64_t width, int64_t height) {
  return case_of("sea grid", sea, {1, 3}, {height, width, 6},
                 [=](const Placement& where, const AnyView& in, const AnyView& out) {
                   const Array<double> at = points_from<double>(in).to(Device::cpu());
                   sea_grid(where, sea, {at(0, 0), at(0, 1), at(0, 0) + 211.3, at(0, 1) - 77},
                            at(0, 2), out);
                 });
}

Case points_case(int kind, const Sea& sea, int64_t count) {
  return case_of("sea points", sea, {count, kind == 1 ? 4 : 3}, {count, kind == 1 ? 5 : 7},
                 [=](const Placement& where, const AnyView& in, const AnyView& out) {
                   if (kind == 0) return probe_sea(where, sea, points_from<double>(in), out);
                   if (kind == 1) return probe_underwater(where, sea, points_from<double>(in), out);
                   displace(where, sea, points_from<float>(in), {-1e5, 333.3}, kMonth, out);
                 });
}

}  // namespace

std::vector<Case> sea_cases(Random& random, int random_cases) {
  std::vector<Case> cases = {grid_case(sea_of(1, 0), 601, 6), grid_case(sea_of(2, 0), 516, 5),
                             grid_case(sea_of(11, 0), 8, 5), grid_case(sea_of(1, 1), 5, 53)};
  for (int index = 0; index < 3 + random_cases; ++index) {
    const auto components = static_cast<int>(random.between(1, 5));
    const Sea sea = sea_of(components, random.next());
    const int64_t width = random.between(1, 70);
    cases.push_back(grid_case(sea, width, random.between(1, 6)));
    cases.push_back(points_case(index % 3, sea, random.between(1, 40)));
  }
  return cases;
}

std::vector<Case> pinned_sea_cases() {
  return {pinned(0x42a21740ae489e8f, grid_case(sea_of(8, 1), 300, 31)),
          pinned(0x0e7b4cb4b975bddb, grid_case(sea_of(1, 0), 4, 5300)),
          pinned(0x66dffc974b31971d, grid_case(sea_of(256, 2), 25, 9)),
          pinned(0xc6bff88ce84a8f41, points_case(0, sea_of(64, 3), 301)),
          pinned(0x3582f56bbc14011b, points_case(1, sea_of(16, 4), 501)),
          pinned(0xd9cc67a85f733aa2, points_case(2, sea_of(16, 5), 1001))};
}

}  // namespace twinbit::detail
