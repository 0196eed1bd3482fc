#include "image/filter_axis.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <string_view>
#include <unordered_map>

#include "core/fail.h"
#include "core/function_ref.h"
#include "core/table_cache.h"
#include "image/filter_shapes.h"
#include "image/tiling.h"

namespace twinbit::detail {
namespace {

enum class Kind { resize, gaussian, windowed };

constexpr double kUnit = 1 << kWeightBits;
constexpr float kLeastFloatWeight = 0x1p-32f;
constexpr int64_t kMaxWeights = int64_t{1} << 28;

int32_t round_half_away(double value) {
  return static_cast<int32_t>(value < 0 ? value - 0.5 : value + 0.5);
}

int64_t new_id() {
  static std::atomic<int64_t> next_id{0};
  return next_id++;
}

class AxisBuilder {
 public:
  explicit AxisBuilder(Type type) : type_(type) { axis_.id = new_id(); }

  /// The next output is the sum of `weights[i] / divisor * input[first + i]`.
  void add(int64_t first, std::span<const double> weights, double divisor) {
    quantize(weights, divisor);
    append(first);
  }

  /// The next output has the last one's weights, one sample further on.
  void repeat() {
    Taps taps = axis_.taps.back();
    ++taps.first;
    axis_.taps.push_back(taps);
  }

  void add_copy(int64_t source) {
    constexpr double kOne = 1;
    add(source, {&kOne, 1}, 1);
  }

  FilterAxis finish(bool only_picks, bool is_identity) && {
    axis_.only_picks = only_picks;
    axis_.is_identity = is_identity;
    return std::move(axis_);
  }

 private:
  void quantize(std::span<const double> weights, double divisor) {
    row_.clear();
    double running = 0;
    int32_t given = 0;
    for (const double raw : weights) {
      const double weight = raw / divisor;
      if (type_ == Type::float32) {
        const auto real = static_cast<float>(weight);
        row_.push_back(std::abs(real) < kLeastFloatWeight ? 0 : std::bit_cast<int32_t>(real));
      } else if (type_ == Type::uint8) {
        row_.push_back(round_half_away(weight * kUnit));
      } else {
        // Rounding the running sum makes the weights add up to exactly 1. At 16 bits the
        // difference would show in a flat region.
        running += weight;
        row_.push_back(round_half_away(running * kUnit) - given);
        given += row_.back();
      }
    }
  }

  void append(int64_t first) {
    std::vector<int32_t>& all = axis_.weights;
    const auto count = static_cast<int32_t>(row_.size());
    const size_t digest = std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(row_.data()), row_.size() * sizeof(int32_t)});
    Taps& seen = by_digest_[digest];
    if (seen.count != count || !std::equal(row_.begin(), row_.end(), all.begin() + seen.weights)) {
      if (std::ssize(all) + count > kMaxWeights) {
        refuse("resize: an axis may have {} different weights; resize it in two steps",
               kMaxWeights);
      }
      seen = {0, count, static_cast<int32_t>(all.size())};
      all.insert(all.end(), row_.begin(), row_.end());
    }
    axis_.taps.push_back({static_cast<int32_t>(first), count, seen.weights});
    axis_.max_taps = std::max(axis_.max_taps, count);
  }

  Type type_;
  FilterAxis axis_{};
  std::vector<int32_t> row_;
  std::unordered_map<size_t, Taps> by_digest_;
};

double sum_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

// A running sum, as in Pillow: the closed form picks other samples now and then.
void add_nearest(AxisBuilder& builder, int64_t from, int64_t to, const Range& kept) {
  const double step = static_cast<double>(from) / static_cast<double>(to);
  // With a whole step the sum is exact, and the outputs before those kept can be skipped.
  const int64_t first = from % to == 0 ? kept.begin : 0;
  double position = (static_cast<double>(first) + 0.5) * step;
  for (int64_t output = first; output < kept.end; ++output, position += step) {
    if (output >= kept.begin) builder.add_copy(std::min(static_cast<int64_t>(position), from - 1));
  }
}

void add_filtered(AxisBuilder& builder, FilterShape shape, int64_t from, int64_t to,
                  const Range& kept) {
  const double step = static_cast<double>(from) / static_cast<double>(to);
  const double stretch = std::max(step, 1.0);
  const double reach = shape.half_width * stretch;
  const double shrink = 1 / stretch;
  std::vector<double> weights;
  for (int64_t output = kept.begin; output < kept.end; ++output) {
    const double centre = (static_cast<double>(output) + 0.5) * step;
    const int64_t first = std::max<int64_t>(0, std::floor(centre - reach + 0.5));
    const int64_t end = std::min<int64_t>(from, std::floor(centre + reach + 0.5));
    weights.clear();
    for (int64_t tap = first; tap < end; ++tap) {
      weights.push_back(shape.at((static_cast<double>(tap) - centre + 0.5) * shrink));
    }
    const double sum = sum_of(weights);
    builder.add(first, weights, sum == 0 ? 1 : sum);
  }
}

// `window` has an odd length, and is centred on each sample in turn.
FilterAxis sliding_axis(Type type, int64_t size, std::span<const double> window, Border border,
                        const Range& kept) {
  const int64_t radius = std::ssize(window) / 2;
  const double whole = sum_of(window);
  AxisBuilder builder(type);
  std::vector<double> weights;
  for (int64_t output = kept.begin; output < kept.end; ++output) {
    if (output > std::max(radius, kept.begin) && output + radius < size) {
      builder.repeat();
      continue;
    }
    const int64_t before = std::max<int64_t>(radius - output, 0);
    const int64_t after = std::max<int64_t>(output + radius + 1 - size, 0);
    weights.assign(window.begin() + before, window.end() - after);
    const double inside = sum_of(weights);
    if (border == Border::replicate) {
      weights.front() += sum_of(window.first(before));
      weights.back() += sum_of(window.last(after));
    }
    builder.add(output - radius + before, weights, border == Border::valid ? inside : whole);
  }
  return std::move(builder).finish(radius == 0, radius == 0 && kept.size() == size);
}

template <class... Values>
SharedAxis cached(FunctionRef<FilterAxis()> build, Values... values) {
  static auto* const cache = new TableCache;
  return cache->get<FilterAxis>({static_cast<int64_t>(values)...}, build);
}

}  // namespace

Range steady_outputs(const FilterAxis& axis) {
  const int centre = axis.size() / 2;
  const Taps& model = axis.taps[centre];
  const auto is_steady = [&](int64_t output) {
    const Taps& taps = axis.taps[output];
    return taps.first - output == model.first - centre && taps.count == model.count &&
           taps.weights == model.weights;
  };
  Range steady{centre, centre};
  while (steady.begin > 0 && is_steady(steady.begin - 1)) --steady.begin;
  while (steady.end < axis.size() && is_steady(steady.end)) ++steady.end;
  return steady;
}

SharedAxis resize_axis(Type type, Filter filter, int64_t from, int64_t to, const Range& kept) {
  if (from == to) filter = Filter::nearest;
  const auto build = [&] {
    AxisBuilder builder(type);
    if (filter == Filter::nearest) {
      add_nearest(builder, from, to, kept);
    } else {
      add_filtered(builder, shape_of(filter), from, to, kept);
    }
    return std::move(builder).finish(filter == Filter::nearest, from == to && kept.size() == to);
  };
  return cached(build, Kind::resize, type, filter, from, to, kept.begin, kept.end);
}

SharedAxis identity_axis(Type type, int64_t size) {
  return resize_axis(type, Filter::nearest, size, size, {0, size});
}

SharedAxis gaussian_axis(Type type, int64_t size, double sigma, Border border) {
  return gaussian_axis(type, size, sigma, border, {0, size});
}

SharedAxis gaussian_axis(Type type, int64_t size, double sigma, Border border, const Range& kept) {
  const auto radius = static_cast<int64_t>(std::floor(4 * sigma + 0.5));
  if (radius == 0) return resize_axis(type, Filter::nearest, size, size, kept);
  const auto build = [&] {
    std::vector<double> window;
    for (int64_t tap = -radius; tap <= radius; ++tap) {
      window.push_back(bell(static_cast<double>(tap) / sigma));
    }
    return sliding_axis(type, size, window, border, kept);
  };
  return cached(build, Kind::gaussian, type, size, std::bit_cast<int64_t>(sigma), border,
                kept.begin, kept.end);
}

SharedAxis from_its_window(const SharedAxis& axis) {
  const auto build = [&] {
    FilterAxis moved = *axis;
    moved.id = new_id();
    moved.is_identity = moved.only_picks;
    for (int output = 0; output < moved.size(); ++output) {
      moved.taps[output].first -= axis->taps[0].first;
      moved.is_identity = moved.is_identity && moved.taps[output].first == output;
    }
    return moved;
  };
  return cached(build, Kind::windowed, axis->id);
}

}  // namespace twinbit::detail
