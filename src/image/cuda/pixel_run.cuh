// How kernels read and write rows: in the widest accesses that the address allows, for any strides,
// and never a byte outside the row.
#pragma once

#include "backends/cuda/launch.cuh"
#include "image/raster.h"

namespace twinbit::detail {

/// `Pixels` neighbouring pixels in one thread's registers, interleaved. T is unsigned.
template <class T, int Channels, int Pixels>
struct PixelRun {
  static constexpr int kSamples = Channels * Pixels;
  static constexpr int kPerWord = 4 / sizeof(T);
  static constexpr int kWords = kSamples / kPerWord;
  /// The widest access that divides it, in words.
  static constexpr int kVector = kWords % 4 == 0 ? 4 : kWords % 2 == 0 ? 2 : 1;
  static_assert(kSamples % kPerWord == 0);

  uint32_t words[kWords];

  __device__ uint32_t get(int sample) const {
    return static_cast<T>(words[sample / kPerWord] >> sample % kPerWord * 8 * sizeof(T));
  }

  /// A word's samples are set in order, from its first.
  __device__ void set(int sample, uint32_t value) {
    uint32_t& word = words[sample / kPerWord];
    word = sample % kPerWord == 0 ? value : word + (value << sample % kPerWord * 8 * sizeof(T));
  }

  /// From global memory, aligned to `kVector` words.
  __device__ void load(const void* from) {
#pragma unroll
    for (int word = 0; word < kWords; word += kVector) {
      const uint32_t* at = static_cast<const uint32_t*>(from) + word;
      if constexpr (kVector == 4) {
        const uint4 four = __ldg(reinterpret_cast<const uint4*>(at));
        words[word] = four.x, words[word + 1] = four.y, words[word + 2] = four.z,
        words[word + 3] = four.w;
      } else if constexpr (kVector == 2) {
        const uint2 two = __ldg(reinterpret_cast<const uint2*>(at));
        words[word] = two.x, words[word + 1] = two.y;
      } else {
        words[word] = __ldg(at);
      }
    }
  }

  /// To any memory, aligned to `kVector` words.
  __device__ void store(void* to) const {
#pragma unroll
    for (int word = 0; word < kWords; word += kVector) {
      uint32_t* at = static_cast<uint32_t*>(to) + word;
      if constexpr (kVector == 4) {
        *reinterpret_cast<uint4*>(at) = {words[word], words[word + 1], words[word + 2],
                                         words[word + 3]};
      } else if constexpr (kVector == 2) {
        *reinterpret_cast<uint2*>(at) = {words[word], words[word + 1]};
      } else {
        *at = words[word];
      }
    }
  }
};

/// Reads the run that begins at one column, from any row of one plane. Past the row's end it has
/// zeros.
template <class T, int Channels, int Pixels>
class RunReader {
 public:
  using Run = PixelRun<T, Channels, Pixels>;

  __device__ RunReader(const Raster& raster, int plane, int x)
      : raster_(raster),
        start_(raster.row(plane, 0) + x * raster.pixel_step),

        x_(x) {
    const int pixels_after = raster.width - x - Pixels;
    const auto address_bits =
        static_cast<uint32_t>(reinterpret_cast<uintptr_t>(start_) | raster_.row_step);
    if (x >= raster.width) {
      way_ = Way::nothing;
    } else if (raster.packed_rows && pixels_after >= 0 && address_bits % (4 * Run::kVector) == 0) {
      way_ = Way::vectors;
    } else {
      way_ = raster.packed_rows && x >= kWordMargin && pixels_after >= kWordMargin
                 ? Way::shifted_words
                 : Way::samples;
    }
  }

  /// Rows `ys`, all asked for before any is waited for. A negative one gives zeros.
  template <int Count>
  __device__ void read(const int (&ys)[Count], Run (&runs)[Count]) const {
    if (way_ > Way::vectors) {
#pragma unroll
      for (int i = 0; i < Count; ++i)
        runs[i] = ys[i] < 0 ? Run{} : read_awkwardly(start_ + ys[i] * raster_.row_step);
      return;
    }
#pragma unroll
    for (int i = 0; i < Count; ++i) {
      runs[i] = {};
      if (ys[i] >= 0 && way_ == Way::vectors) runs[i].load(start_ + ys[i] * raster_.row_step);
    }
  }

 private:
  enum class Way { nothing, vectors, shifted_words, samples };

  // Aligned words reach up to 4 bytes past the run.
  static constexpr int kWordMargin = divide_up(4, Channels * sizeof(T));

  __device__ Run read_awkwardly(const std::byte* from) const {
    if (way_ == Way::samples) return read_samples(raster_, from, raster_.width - x_);
    const auto skew = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(from)) % 4;
    const auto* words = reinterpret_cast<const uint32_t*>(from - skew);
    Run run;
#pragma unroll
    for (int word = 0; word < Run::kWords; ++word)
      run.words[word] = __funnelshift_r(__ldg(words + word), __ldg(words + word + 1), 8 * skew);
    return run;
  }

  static __device__ __noinline__ Run read_samples(const Raster& raster, const std::byte* from,
                                                  int pixels) {
    const int64_t pixel_step = raster.pixel_step;
    const int64_t channel_step = raster.channel_step;
    Run run;
#pragma unroll
    for (int pixel = 0; pixel < Pixels; ++pixel, from += pixel_step) {
#pragma unroll
      for (int channel = 0; channel < Channels; ++channel) {
        run.set(
            pixel * Channels + channel,
            pixel < pixels ? __ldg(reinterpret_cast<const T*>(from + channel * channel_step)) : 0);
      }
    }
    return run;
  }

  const Raster& raster_;
  const std::byte* start_;
  int x_;
  Way way_;
};

/// Writes the same pixels of any row of one plane from shared memory, where they are interleaved
/// and aligned to 16 bytes. `Lanes` threads write a row together, so that their stores make whole
/// lines however the pixels were shared out. Each has at most `Pixels` to write.
template <class T, int Channels, int Lanes, int Pixels>
class StagedWriter {
 public:
  __device__ StagedWriter(const Raster& raster, int plane, int x, int pixels)
      : raster_(raster),
        start_(raster.row(plane, 0) + x * raster.pixel_step),

        bytes_(pixels * kPixelBytes) {
    is_aligned_ = raster.packed_rows &&
                  (reinterpret_cast<uintptr_t>(start_) | raster_.row_step | bytes_) % 16 == 0;
  }

  __device__ void write(int y, const uint32_t* staged) const {
    std::byte* to = start_ + y * raster_.row_step;
    if (!is_aligned_) return write_awkwardly(to, staged);
    const int lane = threadIdx.x % Lanes;
#pragma unroll
    for (int first = 0; first < Lanes * Pixels * kPixelBytes / 16; first += Lanes) {
      if (16 * (first + lane) < bytes_)
        __stwb(reinterpret_cast<uint4*>(to) + lane + first,
               reinterpret_cast<const uint4*>(staged)[lane + first]);
    }
  }

 private:
  static constexpr int kPixelBytes = Channels * sizeof(T);

  __device__ void write_awkwardly(std::byte* to, const uint32_t* staged) const {
    const int lane = threadIdx.x % Lanes;
    if (!raster_.packed_rows) {
#pragma unroll 1
      for (int pixel = lane; pixel * kPixelBytes < bytes_; pixel += Lanes) {
#pragma unroll
        for (int channel = 0; channel < Channels; ++channel) {
          raster_.in_row<T>(to, pixel, channel) =
              reinterpret_cast<const T*>(staged)[pixel * Channels + channel];
        }
      }
      return;
    }
    const int head = min(static_cast<int>(-reinterpret_cast<uintptr_t>(to) % 4), bytes_);
    const int words = (bytes_ - head) / 4;
#pragma unroll 1
    for (int word = lane; word < words; word += Lanes) {
      __stwb(reinterpret_cast<uint32_t*>(to + head) + word,
             head == 0 ? staged[word] : __funnelshift_r(staged[word], staged[word + 1], 8 * head));
    }
    const auto* staged_bytes = reinterpret_cast<const std::byte*>(staged);
    const int tail = head + 4 * words + lane;
    if (lane < head) to[lane] = staged_bytes[lane];
    if (tail < bytes_) to[tail] = staged_bytes[tail];
  }

  const Raster& raster_;
  std::byte* start_;
  int bytes_;
  bool is_aligned_;
};

}  // namespace twinbit::detail
