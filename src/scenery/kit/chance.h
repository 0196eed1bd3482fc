// Seeded variety. A call's arguments are evaluated in no fixed order, so draw at most once in each
// statement, or inside braces.
#pragma once

#include <iterator>

#include "core/random.h"
#include "scenery/kit/space.h"

namespace twinbit::detail::scenic {

class Chance : public Random {
 public:
  using Random::Random;

  double within(double from, double to) {
    return mix(from, to, static_cast<double>(next() >> 11) * 0x1p-53);
  }

  template <class List>
  auto one_of(const List& list) {
    return list[next() % std::size(list)];
  }

  /// One of the colours, a little faded.
  template <class List>
  Color worn(const List& colors) {
    const Color color = one_of(colors);
    return shaded(color, within(0.75, 1));
  }
};

/// From 0 to 1, and unrelated between cells.
inline double cell_noise(int64_t x, int64_t y) {
  return Chance(static_cast<uint64_t>(x * 73'856'093 + y * 2'654'435'761)).within(0, 1);
}

/// From 0 to 1, with features about 1 across. It repeats every `period`.
inline double noise(double x, double y, int64_t period = 4096) {
  const double left = std::floor(x), top = std::floor(y);
  const auto corner = [&](double right, double down) {
    const auto wrap = [&](double a) {
      return (static_cast<int64_t>(a) % period + period) % period;
    };
    return cell_noise(wrap(left + right), wrap(top + down));
  };
  const double across = smooth_ramp(x, left, left + 1);
  return mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across),
             smooth_ramp(y, top, top + 1));
}

/// The same, with three finer octaves on it.
inline double rough_noise(double x, double y, int64_t period = 4096) {
  double sum = 0;
  for (const int64_t fineness : {1, 2, 4, 8}) {
    const auto scale = static_cast<double>(fineness);
    sum += noise(x * scale, y * scale, period * fineness) / scale;
  }
  return sum / 1.875;
}

}  // namespace twinbit::detail::scenic
