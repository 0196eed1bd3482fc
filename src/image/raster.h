// How paths address samples. Every image, batch and volume reaches them as (planes, H, W, C).
#pragma once

#include <cstddef>

#include "core/plan.h"

namespace twinbit::detail {

/// A window of samples, addressed by the plane and row numbers of the whole. Steps are in bytes.
struct Raster {
  std::byte* first;
  int64_t plane_step;
  int64_t row_step;
  int64_t pixel_step;
  int64_t channel_step;
  int first_plane;
  int first_row;
  int width;
  int channels;
  Type type;
  bool packed_rows;  ///< Whether each row is interleaved, with no gaps.

  TWINBIT_PORTABLE std::byte* row(int64_t plane, int64_t y) const {
    return first + (plane - first_plane) * plane_step + (y - first_row) * row_step;
  }

  template <class T>
  TWINBIT_PORTABLE T& in_row(std::byte* start, int64_t x, int channel) const {
    return *reinterpret_cast<T*>(start + x * pixel_step + channel * channel_step);
  }

  template <class T>
  TWINBIT_PORTABLE T& at(int64_t plane, int64_t y, int64_t x, int channel) const {
    return in_row<T>(row(plane, y), x, channel);
  }

  int64_t row_bytes() const { return int64_t{width} * channels * size_of(type); }
};

/// What one task reads and writes.
struct Job {
  explicit Job(const Task& task);
  Job(const Raster& from, const Raster& to, const Region& region);

  Raster input;
  Raster output;
  Range planes;  ///< Of the output, as are the rows.
  Range rows;
};

/// The same samples, with planes and rows in each other's place.
Raster with_planes_as_rows(Raster raster);

/// A packed raster for `region` in `memory`.
Raster packed_raster(void* memory, Type type, const Region& region, int width, int channels);

}  // namespace twinbit::detail
