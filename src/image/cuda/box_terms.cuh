// Adding rows of samples to a thread's sums, for the box blur's kernels.
#pragma once

#include "image/cuda/box.cuh"
#include "image/cuda/pixel_run.cuh"

namespace twinbit::detail {

/// Input and Sum are unsigned.
template <class Input, int Channels, bool Weighted, class Sum, int Pixels>
struct BoxTerms {
  static constexpr int kSamples = Pixels * Channels;
  using Reader = RunReader<Input, Channels, Pixels>;
  using Run = typename Reader::Run;

  /// Adds a sample's term, plus `input_sign`, to `sum`. With `Sign` -1 it takes them away.
  template <int Sign>
  static __device__ void add(const Run& run, int sample, uint32_t input_sign, Sum& sum) {
    // A dot product with one nonzero byte picks the sample out and adds it in one instruction.
    const uint32_t selector = (Sign < 0 ? 0xffu : 1u) << sample % Run::kPerWord * 8;
    const uint32_t word = run.words[sample / Run::kPerWord];
    if constexpr (Weighted) {
      const int alpha = sample / Channels * Channels + Channels - 1;
      sum += static_cast<Sum>(Sign) *
             (sample == alpha ? run.get(alpha) : run.get(sample) * run.get(alpha));
    } else if constexpr (sizeof(Input) == 1) {
      asm("dp4a.u32.s32 %0, %1, %2, %0;" : "+r"(sum) : "r"(word), "r"(selector));
    } else if constexpr (sizeof(Input) == 2 && sizeof(Sum) == 4) {
      asm("dp2a.lo.u32.s32 %0, %1, %2, %0;"
          : "+r"(sum)
          : "r"(word ^ input_sign * 0x10001), "r"(selector));
    } else {
      sum += static_cast<Sum>(Sign) * (run.get(sample) ^ input_sign);
    }
  }

  /// Adds or takes the terms of rows `first` up to `end`, which may lie outside the image.
  template <int Sign, int WordsAtOnce>
  static __device__ void add_rows(const BoxPass& pass, const Reader& reader, int first, int end,
                                  Sum (&columns)[kSamples]) {
    constexpr int kAtOnce = std::clamp(WordsAtOnce / Run::kWords, 1, 8);
    const BoxAxis along_y = pass.box.y;
    const uint32_t sign = Weighted || sizeof(Input) == 1 ? 0 : pass.input_sign;
    if (along_y.border != Border::replicate) first = max(first, 0), end = min(end, along_y.size);
    Sum signs = 0;
    for (; first < end; first += kAtOnce, signs += Sum{sign} * kAtOnce) {
      int ys[kAtOnce];
#pragma unroll
      for (int i = 0; i < kAtOnce; ++i)
        ys[i] = first + i < end ? min(max(first + i, 0), along_y.size - 1) : -1;
      Run runs[kAtOnce];
      reader.read(ys, runs);
#pragma unroll
      for (const Run& run : runs) {
#pragma unroll
        for (int sample = 0; sample < kSamples; ++sample)
          add<Sign>(run, sample, sign, columns[sample]);
      }
    }
#pragma unroll
    for (Sum& column : columns) column -= static_cast<Sum>(Sign) * signs;
  }
};

}  // namespace twinbit::detail
