// glTF's rules in double precision, sharing no code with the library.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "twinbit/rig.h"

namespace twinbit::test::exact {

using Numbers = std::vector<double>;
using Matrix = std::array<double, 12>;
/// By `Channel`: the position, the rotation and the scale.
using Local = std::array<Numbers, 3>;

inline Numbers mix(const Numbers& a, double of_a, const Numbers& b, double of_b) {
  Numbers sum(a.size());
  for (size_t i = 0; i < a.size(); ++i) sum[i] = a[i] * of_a + b[i] * of_b;
  return sum;
}

inline double dot(const Numbers& a, const Numbers& b) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

inline Numbers unit(const Numbers& q) {
  return mix(q, 1 / std::sqrt(dot(q, q)), q, 0);
}

inline Numbers between(size_t channel, const Numbers& from, const Numbers& to, double part) {
  if (channel != 1) return mix(from, 1 - part, to, part);
  const Numbers a = unit(from), b = unit(to);
  const double angle = std::acos(std::min(1., std::abs(dot(a, b))));
  if (angle < 1e-7) return unit(from);
  return unit(mix(a, std::sin((1 - part) * angle), b,
                  std::copysign(1., dot(a, b)) * std::sin(part * angle)));
}

inline Numbers sample(const Track& track, double time) {
  const bool cubic = track.interpolation == Interpolation::cubic_spline;
  const int64_t keys = std::ssize(track.times);
  const int64_t width = std::ssize(track.values) / keys / (cubic ? 3 : 1);
  const auto value = [&](int64_t key, int tangent = 0) {
    const auto first = track.values.begin() + width * (cubic ? 3 * key + 1 + tangent : key);
    return Numbers(first, first + width);
  };
  const int64_t next = std::ranges::count_if(track.times, [&](float key) { return key <= time; });
  if (next == 0) return value(0);
  if (next == keys || track.interpolation == Interpolation::step) return value(next - 1);
  const double span = double{track.times[next]} - track.times[next - 1];
  const double t = (time - track.times[next - 1]) / span, eased = t * t * (3 - 2 * t);
  if (!cubic) return between(static_cast<size_t>(track.channel), value(next - 1), value(next), t);
  return mix(mix(value(next - 1), 1 - eased, value(next), eased), 1,
             mix(value(next - 1, 1), t * (1 - t) * (1 - t), value(next, -1), t * t * (t - 1)),
             span);
}

inline std::vector<Local> locals(const Rig& rig, int clip, double time) {
  std::vector<Local> all;
  for (const RigNode& node : rig.nodes) {
    const auto& [p, q, s] = node.rest;
    all.push_back(
        {Numbers(p.begin(), p.end()), Numbers(q.begin(), q.end()), Numbers(s.begin(), s.end())});
  }
  for (const Track& track : rig.clips[clip].tracks) {
    if (track.times.empty()) continue;
    all[track.node].at(static_cast<size_t>(track.channel)) = sample(track, time);
  }
  return all;
}

inline void blend(std::vector<Local>& beneath, const std::vector<Local>& above, double weight,
                  const Mask* mask = nullptr) {
  for (size_t node = 0; node < beneath.size(); ++node) {
    for (size_t channel = 0; channel < 3; ++channel) {
      beneath[node][channel] = between(channel, beneath[node][channel], above[node][channel],
                                       weight * (mask ? mask->weights[node] : 1));
    }
  }
}

inline Matrix matrix_of(const Local& local) {
  const auto& [p, rotation, s] = local;
  const Numbers q = unit(rotation);
  Matrix matrix{};
  for (int i = 0; i < 3; ++i) {
    const int j = (i + 1) % 3, k = (i + 2) % 3;
    matrix[4 * i + i] = s[i] * (1 - 2 * (q[j] * q[j] + q[k] * q[k]));
    matrix[4 * i + j] = s[j] * 2 * (q[i] * q[j] - q[k] * q[3]);
    matrix[4 * i + k] = s[k] * 2 * (q[i] * q[k] + q[j] * q[3]);
    matrix[4 * i + 3] = p[i];
  }
  return matrix;
}

inline Matrix matrix_of(const Matrix3x4& rows) {
  Matrix matrix{};
  for (int i = 0; i < 12; ++i) matrix[i] = rows[i / 4][i % 4];
  return matrix;
}

inline Matrix product(const Matrix& a, const Matrix& b) {
  Matrix c{};
  for (int i = 0; i < 12; ++i) {
    c[i] = i % 4 == 3 ? a[i] : 0;
    for (int k = 0; k < 3; ++k) c[i] += a[i / 4 * 4 + k] * b[4 * k + i % 4];
  }
  return c;
}

/// Of the first skin, for a rig whose nodes all come before their parents.
inline Numbers palette(const Rig& rig, const std::vector<Local>& locals) {
  std::vector<Matrix> worlds(locals.size());
  for (size_t node = locals.size(); node-- > 0;) {
    const RigNode& own = rig.nodes[node];
    worlds[node] = own.matrix ? matrix_of(*own.matrix) : matrix_of(locals[node]);
    if (own.parent >= 0) worlds[node] = product(worlds[own.parent], worlds[node]);
  }
  Numbers numbers;
  const Skin& skin = rig.skins[0];
  for (size_t i = 0; i < skin.joints.size(); ++i) {
    const Matrix entry = product(worlds[skin.joints[i]], matrix_of(skin.inverse_binds[i]));
    numbers.insert(numbers.end(), entry.begin(), entry.end());
  }
  return numbers;
}

/// To within `tolerance` times the largest of the right numbers, or times 1.
template <class Right = Numbers>
testing::AssertionResult near(std::span<const float> numbers, const Right& right,
                              double tolerance = 1e-5) {
  if (numbers.size() != right.size()) {
    return testing::AssertionFailure() << numbers.size() << " numbers, not " << right.size();
  }
  double size = 1;
  for (const double number : right) size = std::max(size, std::abs(number));
  for (size_t i = 0; i < right.size(); ++i) {
    if (!(std::abs(numbers[i] - right[i]) <= tolerance * size)) {
      return testing::AssertionFailure()
             << "[" << i << "] is " << numbers[i] << ", not " << right[i];
    }
  }
  return testing::AssertionSuccess();
}

/// Of one of a row of 3x4 matrices.
inline std::array<float, 3> origin(std::span<const float> matrices, size_t index) {
  return {matrices[12 * index + 3], matrices[12 * index + 7], matrices[12 * index + 11]};
}

inline double degrees_about_z(std::span<const float> matrices, size_t index) {
  return std::atan2(matrices[12 * index + 4], matrices[12 * index]) * 180 / std::numbers::pi;
}

}  // namespace twinbit::test::exact
