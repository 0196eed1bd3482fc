// Planar rows are interleaved with vectors. Any other strides take a sample at a time.
#include "image/cpu/packed_rows.h"

#include <hwy/highway.h>

#include "image/sample_math.h"

// Only the baseline target: this is a few shuffles for each load and store.
HWY_BEFORE_NAMESPACE();
namespace twinbit::detail {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <int Channels, class T>
int64_t interleave(const T* planar, int64_t plane_step, int64_t count, T* packed) {
  const hn::Full128<T> tag;
  const auto lanes = static_cast<int64_t>(hn::Lanes(tag));
  int64_t x = 0;
  for (; x + lanes <= count; x += lanes) {
    const auto plane = [&](int channel)
                           HWY_ATTR { return hn::LoadU(tag, planar + channel * plane_step + x); };
    T* to = packed + x * Channels;
    if constexpr (Channels == 2) hn::StoreInterleaved2(plane(0), plane(1), tag, to);
    if constexpr (Channels == 3) hn::StoreInterleaved3(plane(0), plane(1), plane(2), tag, to);
    if constexpr (Channels == 4)
      hn::StoreInterleaved4(plane(0), plane(1), plane(2), plane(3), tag, to);
  }
  return x;
}

template <int Channels, class T>
int64_t deinterleave(const T* packed, int64_t count, T* planar, int64_t plane_step) {
  const hn::Full128<T> tag;
  const auto lanes = static_cast<int64_t>(hn::Lanes(tag));
  int64_t x = 0;
  for (; x + lanes <= count; x += lanes) {
    hn::Vec<hn::Full128<T>> planes[4];
    const T* from = packed + x * Channels;
    if constexpr (Channels == 2) hn::LoadInterleaved2(tag, from, planes[0], planes[1]);
    if constexpr (Channels == 3) hn::LoadInterleaved3(tag, from, planes[0], planes[1], planes[2]);
    if constexpr (Channels == 4)
      hn::LoadInterleaved4(tag, from, planes[0], planes[1], planes[2], planes[3]);
    for (int channel = 0; channel < Channels; ++channel) {
      hn::StoreU(planes[channel], tag, planar + channel * plane_step + x);
    }
  }
  return x;
}

enum class Direction { pack, unpack };

template <Direction Way, int Channels, class T>
void move_row(const Raster& raster, std::byte* first, int64_t count, T* packed) {
  const int64_t pixel_step = raster.pixel_step;
  const int64_t channel_step = raster.channel_step;
  int64_t x = 0;
  if (Channels > 1 && pixel_step == sizeof(T)) {
    T* planar = reinterpret_cast<T*>(first);
    const int64_t plane_step = channel_step / static_cast<int64_t>(sizeof(T));
    if constexpr (Channels > 1) {
      x = Way == Direction::pack ? interleave<Channels>(planar, plane_step, count, packed)
                                 : deinterleave<Channels>(packed, count, planar, plane_step);
    }
  }
  for (; x < count; ++x) {
    for (int channel = 0; channel < Channels; ++channel) {
      void* strided = first + x * pixel_step + channel * channel_step;
      void* tight = packed + x * Channels + channel;
      std::memcpy(Way == Direction::pack ? tight : strided,
                  Way == Direction::pack ? strided : tight, sizeof(T));
    }
  }
}

template <Direction Way>
void move_row(const Raster& raster, std::byte* first, int64_t count, void* packed) {
  with_channels(raster.channels, [&](auto channels) {
    switch (size_of(raster.type)) {
      case 1:
        return move_row<Way, channels()>(raster, first, count, static_cast<uint8_t*>(packed));
      case 2:
        return move_row<Way, channels()>(raster, first, count, static_cast<uint16_t*>(packed));
      default:
        return move_row<Way, channels()>(raster, first, count, static_cast<float*>(packed));
    }
  });
}

std::byte* first_pixel(const Raster& raster, int64_t plane, int64_t y, const Range& columns) {
  return raster.row(plane, y) + columns.begin * raster.pixel_step;
}

}  // namespace

const void* read_packed(const Raster& raster, int64_t plane, int64_t y, const Range& columns,
                        void* spare) {
  std::byte* first = first_pixel(raster, plane, y, columns);
  if (raster.packed_rows) return first;
  move_row<Direction::pack>(raster, first, columns.size(), spare);
  return spare;
}

void* begin_packed_write(const Raster& raster, int64_t plane, int64_t y, const Range& columns,
                         void* spare) {
  return raster.packed_rows ? first_pixel(raster, plane, y, columns) : spare;
}

void end_packed_write(const Raster& raster, int64_t plane, int64_t y, const Range& columns,
                      const void* written) {
  if (raster.packed_rows) return;
  move_row<Direction::unpack>(raster, first_pixel(raster, plane, y, columns), columns.size(),
                              const_cast<void*>(written));
}

}  // namespace twinbit::detail
HWY_AFTER_NAMESPACE();
