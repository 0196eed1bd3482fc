#include "crowd/plan/curve.h"

#include <algorithm>

namespace twinbit::detail::posing {

Curve::Curve(const Track& track, int weight_index, double reach)
    : track_(&track), weight_index_(weight_index), reach_(reach) {}

// Exporters get local values back from world matrices in floats. So a position is off by the last
// places of its whole chain, and a scale by a dozen of its own.
double Curve::tolerance_at(const Doubles& value) const {
  const double size = largest_part(value);
  if (track_->channel == Channel::scale) return 0x1p-19 * size;
  return std::clamp(0x1p-21 * reach_, 0x1p-22 * size, 0x1p-14 * size);
}

double Curve::time_at(int64_t key) const {
  return quantised(track_->times[key], 1 / kTicksPerSecond);
}

Doubles Curve::numbers_at(int64_t place) const {
  const int64_t width = std::ssize(track_->values) / (count() * (is_cubic() ? 3 : 1));
  const float* first = &track_->values[place * width];
  if (track_->channel == Channel::morph_weights) return {first[weight_index_]};
  return {first[0], first[1], first[2], is_rotation() ? first[3] : 0};
}

Doubles Curve::value_at(int64_t key) const {
  const Doubles value = numbers_at(is_cubic() ? 3 * key + 1 : key);
  return is_rotation() ? unit(value) : value;
}

bool Curve::stays_at(const Doubles& value) const {
  const double tolerance = tolerance_at(value);
  for (int64_t key = 0; key < count(); ++key) {
    const bool is_same = largest_part(plus(value_at(key), -1, value)) <= tolerance;
    // A spline from a quaternion to its negative does move.
    const bool may_flip = is_rotation() && !is_cubic();
    const bool is_flipped = may_flip && largest_part(plus(value_at(key), 1, value)) <= tolerance;
    if (!is_same && !is_flipped) return false;
    if (!is_cubic() || key + 1 == count()) continue;
    const double slope =
        std::max(largest_part(numbers_at(3 * key + 2)), largest_part(numbers_at(3 * key + 3)));
    if (slope * (time_at(key + 1) - time_at(key)) > tolerance) return false;
  }
  return true;
}

bool Curve::ends_elsewhere() const {
  const Doubles first = value_at(0);
  const Doubles last = value_at(count() - 1);
  const Doubles way = is_rotation() ? exact_half_turn(first, last) : plus(last, -1, first);
  return largest_part(way) > tolerance_at(first);
}

Key Curve::held(int64_t key, double from) const {
  const auto start = static_cast<float>(from);
  const Triple vector = as_triple(value_at(key));
  return {std::max(start, 0.F),
          is_rotation() ? as_rotation(value_at(key)) : Quad{vector.x, vector.y, vector.z, 0},
          {0, 0, 0, start}};
}

Key Curve::linear_from(int64_t key) const {
  const Doubles way = is_rotation() ? exact_half_turn(value_at(key), value_at(key + 1))
                                    : plus(value_at(key + 1), -1, value_at(key));
  Key linear = held(key, time_at(key));
  const Quad rate = as_quad(plus({}, 1 / (time_at(key + 1) - time_at(key)), way));
  linear.rate = {rate.x, rate.y, rate.z, linear.rate.w};
  return linear;
}

// Hermite's form, as powers of the share of the span.
Key Curve::cubic_from(int64_t key) const {
  const double span = time_at(key + 1) - time_at(key);
  const Doubles first = numbers_at(3 * key + 1);
  const Doubles way = plus(numbers_at(3 * key + 4), -1, first);
  const Doubles out = plus({}, span, numbers_at(3 * key + 2));
  const Doubles in = plus({}, span, numbers_at(3 * key + 3));
  Key cubic = held(key, time_at(key));
  cubic.value = as_quad(first);
  cubic.rate.x = static_cast<float>(1 / span);
  cubic.cubic = {as_quad(out), as_quad(plus(plus(plus({}, 3, way), -2, out), -1, in)),
                 as_quad(plus(plus(out, 1, in), -2, way))};
  return cubic;
}

std::vector<Key> Curve::keys() const {
  if (!moves()) return {held(0, 0)};
  std::vector<Key> keys;
  if (time_at(0) > 0) keys.push_back(held(0, 0));
  for (int64_t key = 0; key + 1 < count(); ++key) {
    if (time_at(key + 1) <= std::max(time_at(key), 0.0)) continue;
    keys.push_back(is_cubic()                                       ? cubic_from(key)
                   : track_->interpolation == Interpolation::linear ? linear_from(key)
                                                                    : held(key, time_at(key)));
  }
  keys.push_back(held(count() - 1, time_at(count() - 1)));
  return keys;
}

}  // namespace twinbit::detail::posing
