// Gray, convert and normalize on the CPU: a vector of pixels at a time, a vector for each channel.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/cpu/pixels.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/dispatch.h"
#include "image/cpu/packed_rows.h"
#include "image/cpu/words-inl.h"
#include "image/paths.h"
#include "image/plans.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

// Pixels go in runs that stay in the first-level cache.
constexpr int64_t kRunPixels = 512;

// RGB bytes to gray. Each lane gets one pixel as the pairs (red, green) and (blue, green): green's
// weight passes 15 bits, so each pair takes half of it.
HWY_NOINLINE void gray_of_rgb_bytes(const uint8_t* from, uint8_t* to, int64_t count,
                                    const Luma& luma) {
  const auto red_green_weights = splat(luma.red | luma.green / 2 << 16);
  const auto blue_green_weights = splat(luma.blue | (luma.green + 1) / 2 << 16);
  const auto step = [&](const uint8_t* pixels, uint8_t* grays) HWY_ATTR {
    const uint8_t* blocks[4 * kBlocks];
#pragma GCC unroll 4
    for (int block = 0; block < kBlocks; ++block) blocks[4 * block] = pixels + 48 * block;
    Vec<int32_t> sums[4];
#pragma GCC unroll 4
    for (int quad = 0; quad < 4; ++quad) {
      const int early = quad == 3 ? 4 : 0;  // The last load must not pass the 48 bytes.
      const auto with_green = [&](int channel) HWY_ATTR {
        return byte_pattern([&](int byte) {
          return byte % 2 == 1 ? -1 : early + byte / 4 * 3 + (byte % 4 == 0 ? channel : 1);
        });
      };
      const auto bytes = load_blocks(Tag<uint8_t>(), blocks, 12 * quad - early);
      sums[quad] = hn::ShiftRight<16>(
          multiply_pairs(shuffle_bytes(bytes, with_green(0)), red_green_weights) +
          multiply_pairs(shuffle_bytes(bytes, with_green(2)), blue_green_weights) + splat(32768));
    }
    store(pack_blocks(sums[0], sums[1], sums[2], sums[3]), grays);
  };
  map_row<kVectorBytes, 3, 1>(from, to, count, [&](const uint8_t* pixels, uint8_t* grays) HWY_ATTR {
    for (int line = 0; line < 3 * kVectorBytes; line += 64) prefetch(pixels, kPrefetchBytes + line);
    step(pixels, grays);
  });
}

// A run of pixels, with each channel in a row of its own.
template <class T>
class PlanarRun {
 public:
  Raster raster(const Raster& like) {
    Raster planar = packed_raster(samples_, like.type, {}, kRunPixels, like.channels);
    planar.pixel_step = sizeof(T);
    planar.channel_step = sizeof samples_[0];
    planar.packed_rows = false;
    return planar;
  }

  /// Where each channel's samples are: in place if the input is planar, and otherwise here.
  void read(const Raster& input, int64_t plane, int64_t y, const Range& columns,
            const T* (&channels)[4]) {
    const bool in_place = input.pixel_step == sizeof(T);
    if (!in_place) {
      end_packed_write(raster(input), 0, 0, {0, columns.size()},
                       read_packed(input, plane, y, columns, packed_));
    }
    for (int channel = 0; channel < input.channels; ++channel) {
      channels[channel] =
          in_place ? &input.at<T>(plane, y, columns.begin, channel) : samples_[channel];
    }
  }

  /// Where to put a channel: in place if the output is planar, and otherwise here.
  T* target(const Raster& output, int64_t plane, int64_t y, const Range& columns, int channel) {
    return output.pixel_step == sizeof(T) ? &output.at<T>(plane, y, columns.begin, channel)
                                          : samples_[channel];
  }

  void write(const Raster& output, int64_t plane, int64_t y, const Range& columns) {
    if (output.pixel_step == sizeof(T)) return;
    void* to = begin_packed_write(output, plane, y, columns, packed_);
    end_packed_write(output, plane, y, columns,
                     read_packed(raster(output), 0, 0, {0, columns.size()}, to));
  }

 private:
  T samples_[4][kRunPixels];
  T packed_[4 * kRunPixels];
};

// Calls `make(inputs, channel, to, count)` for each channel of each run of a job's output.
template <class From, class To, class Make>
void for_each_run(const Job& job, const Make& make) {
  PlanarRun<From> inputs;
  PlanarRun<To> outputs;
  for (int64_t plane = job.planes.begin; plane < job.planes.end; ++plane) {
    for (int64_t y = job.rows.begin; y < job.rows.end; ++y) {
      for (int64_t left = 0; left < job.input.width; left += kRunPixels) {
        const Range columns{left, std::min<int64_t>(left + kRunPixels, job.input.width)};
        const From* channels[4] = {};
        inputs.read(job.input, plane, y, columns, channels);
        for (int channel = 0; channel < job.output.channels; ++channel) {
          make(channels, channel, outputs.target(job.output, plane, y, columns, channel),
               columns.size());
        }
        outputs.write(job.output, plane, y, columns);
      }
    }
  }
}

// Truncates towards zero. The nudge lifts exact multiples over a rounding error far smaller than
// it.
HWY_INLINE Vec<int32_t> tenths(Vec<int32_t> samples, int count) {
  return truncate(to_float(samples) * splat(static_cast<float>(count) * 0.10000005f));
}

template <class T>
HWY_INLINE Vec<Word<T>> luma_lanes(Vec<Word<T>> r, Vec<Word<T>> g, Vec<Word<T>> b,
                                   const Luma& luma) {
  if constexpr (std::is_same_v<T, float>) {
    return settle_lanes(splat(luma.real(luma.red, 0.3f)) * r +
                        splat(luma.real(luma.green, 0.6f)) * g +
                        splat(luma.real(luma.blue, 0.1f)) * b);
  } else {
    if (luma.textbook) return tenths(r, 3) + tenths(g, 6) + tenths(b, 1);
    const auto sum =
        splat(luma.red) * r + splat(luma.green) * g + splat(luma.blue) * b + splat(32768);
    if constexpr (std::is_signed_v<T>) return hn::ShiftRight<16>(sum);
    return bits_as<int32_t>(hn::ShiftRight<16>(bits_as<uint32_t>(sum)));
  }
}

template <class T>
void luma_row(const T* const* rgb, T* to, int64_t count, const Luma luma) {
  const T* red = rgb[0];
  const T* green = rgb[1];
  const T* blue = rgb[2];
  int64_t x = 0;
  for (; x + kWords <= count; x += kWords) {
    store_words<T>(
        luma_lanes<T>(load_words(red + x), load_words(green + x), load_words(blue + x), luma),
        to + x);
  }
  for (; x < count; ++x) to[x] = luma.of(settle(red[x]), settle(green[x]), settle(blue[x]));
}

template <class T>
void recolor_job(const Job& job, const Luma& luma) {
  const int from = job.input.channels;
  const int to = job.output.channels;
  for_each_run<T, T>(job, [&](const T* const* inputs, int channel, T* row, int64_t count) HWY_ATTR {
    const int source = recolor_source(from, to, channel);
    if (source == kFromLuma) {
      luma_row(inputs, row, count, luma);
    } else if constexpr (std::is_same_v<T, float>) {
      widen_row(inputs[source], row, count);
    } else {
      std::memcpy(row, inputs[source], count * sizeof(T));
    }
  });
}

template <class T>
void normalize_job(const Job& job, const ChannelScales& scales) {
  for_each_run<T, float>(job, [&](const T* const* inputs, int channel, float* row,
                                  int64_t count) HWY_ATTR {
    const auto mean = splat(scales.means[channel]);
    const auto deviation = splat(scales.deviations[channel]);
    map_row<kWords>(inputs[channel], row, count, [&](const T* samples, float* results) HWY_ATTR {
      Vec<float> unit;
      if constexpr (std::is_same_v<T, float>) {
        unit = load_words(samples);
      } else {
        unit = to_float(load_words(samples)) / splat(static_cast<float>(kFullScale<T>));
      }
      store(settle_lanes((unit - mean) / deviation), results);
    });
  });
}

}  // namespace

void recolor_task(const Task& task) {
  const Job job(task);
  const Luma& luma = plan_of<RecolorPlan>(task).luma;
  const bool is_photo = job.input.type == Type::uint8 && job.input.channels == 3 &&
                        job.output.channels == 1 && job.input.packed_rows &&
                        job.output.packed_rows && !luma.textbook;
  if (!is_photo) {
    return with_sample_type(job.input.type,
                            [&]<class T>(T) HWY_ATTR { recolor_job<T>(job, luma); });
  }
  for (int64_t plane = job.planes.begin; plane < job.planes.end; ++plane) {
    for (int64_t y = job.rows.begin; y < job.rows.end; ++y) {
      gray_of_rgb_bytes(&job.input.at<uint8_t>(plane, y, 0, 0),
                        &job.output.at<uint8_t>(plane, y, 0, 0), job.input.width, luma);
    }
  }
}

void normalize_task(const Task& task) {
  const Job job(task);
  with_sample_type(job.input.type, [&]<class T>(T) HWY_ATTR {
    normalize_job<T>(job, plan_of<NormalizePlan>(task).scales);
  });
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(recolor_task);
HWY_EXPORT(normalize_task);

void recolor_cpu(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) TWINBIT_FOR_TARGET(recolor_task, queue)(task);
}

void normalize_cpu(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks) TWINBIT_FOR_TARGET(normalize_task, queue)(task);
}

}  // namespace twinbit::detail
#endif
