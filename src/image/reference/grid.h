// The definitions' working array.
#pragma once

#include <algorithm>
#include <vector>

#include "image/raster.h"
#include "image/sample_math.h"

namespace twinbit::detail {

/// A place in a stack, by the numbers of the whole.
struct Spot {
  int64_t plane, y, x;
  int channel;
};

/// Calls `visit` with every spot of `region`.
template <class Visit>
void for_each_spot(const Region& region, int width, int channels, const Visit& visit) {
  for (int64_t plane = region[0].begin; plane < region[0].end; ++plane) {
    for (int64_t y = region[1].begin; y < region[1].end; ++y) {
      for (int64_t x = 0; x < width; ++x) {
        for (int channel = 0; channel < channels; ++channel) visit(Spot{plane, y, x, channel});
      }
    }
  }
}

template <class T>
T& sample_at(const Raster& raster, const Spot& spot) {
  return raster.at<T>(spot.plane, spot.y, spot.x, spot.channel);
}

/// A value for every spot of a region.
template <class T>
class Grid {
 public:
  template <class ValueAt>
  Grid(const Region& region, int width, int channels, const ValueAt& value_at)
      : region_(region), width_(width), channels_(channels) {
    values_.reserve(region[0].size() * region[1].size() * width * channels);
    for_each_spot(region, width, channels,
                  [&](const Spot& spot) { values_.push_back(value_at(spot)); });
  }

  T operator[](const Spot& spot) const {
    const int64_t row =
        (spot.plane - region_[0].begin) * region_[1].size() + spot.y - region_[1].begin;
    return values_[(row * width_ + spot.x) * channels_ + spot.channel];
  }

 private:
  Region region_;
  int width_;
  int channels_;
  std::vector<T> values_;
};

/// Whether a call's colours are weighted by its last channel.
struct Weighting {
  bool applies_to(const Spot& spot) const { return has_alpha && spot.channel < channels - 1; }
  Spot alpha_of(const Spot& spot) const { return {spot.plane, spot.y, spot.x, channels - 1}; }

  /// A settled sample, premultiplied if it is weighted.
  template <class T>
  T read(const Raster& input, const Spot& spot) const {
    const T sample = settle(sample_at<T>(input, spot));
    if (!applies_to(spot)) return sample;
    return premultiply(sample, settle(sample_at<T>(input, alpha_of(spot))));
  }

  /// Stores `results`, unpremultiplied where they are weighted.
  template <class T>
  void write(const Grid<T>& results, const Raster& output, const Region& region) const {
    for_each_spot(region, output.width, channels, [&](const Spot& spot) {
      sample_at<T>(output, spot) =
          applies_to(spot) ? unpremultiply(results[spot], results[alpha_of(spot)]) : results[spot];
    });
  }

  bool has_alpha;
  int channels;
};

/// Calls `visit` with bands of a task's rows, so that grids stay small for a huge image.
template <class Visit>
void for_each_band(const Task& task, const Visit& visit) {
  const auto& [planes, rows] = task.region;
  const int64_t band_rows = std::max<int64_t>(256, 64 * task.plan->grain()[1]);
  for (int64_t top = rows.begin; top < rows.end; top += band_rows) {
    visit(Region{planes, {top, std::min(top + band_rows, rows.end)}});
  }
}

}  // namespace twinbit::detail
