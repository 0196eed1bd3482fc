// The two passes of a filter over 16-bit and float samples.
//
// As for bytes, lanes are rows along x and columns along y. So each lane adds its taps one by one
// in the definition's order, which floats need. A 16-bit sum needs 38 bits: its high and low bytes
// are summed apart, and joined exactly at the end. Away from a blur's edges all outputs have the
// same weights, so there the lanes are columns along x too, and nothing is transposed.
#if defined(TWINBIT_FILTER_WORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_FILTER_WORDS_INL_H
#undef TWINBIT_FILTER_WORDS_INL_H
#else
#define TWINBIT_FILTER_WORDS_INL_H
#endif

#include <algorithm>
#include <bit>

#include "image/cpu/alpha-inl.h"
#include "image/cpu/packed_rows.h"
#include "image/filter_passes.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

template <class T>
struct WordSums {
  Vec<int32_t> high;
  Vec<int32_t> low;

  HWY_INLINE WordSums() : high(splat(0)), low(splat(1 << (kWeightBits - 1))) {}

  HWY_INLINE void add(int32_t weight, Vec<int32_t> samples) {
    high = high + splat(weight) * hn::ShiftRight<8>(samples);
    low = low + splat(weight) * (samples & splat(0xff));
  }
  HWY_INLINE Vec<int32_t> result() const {
    const auto rounded = hn::ShiftRight<kWeightBits - 8>(high + hn::ShiftRight<8>(low));
    return hn::Min(hn::Max(rounded, splat<int32_t>(std::numeric_limits<T>::min())),
                   splat<int32_t>(std::numeric_limits<T>::max()));
  }
};

template <>
struct WordSums<float> {
  Vec<float> total;

  HWY_INLINE WordSums() : total(splat(0.0f)) {}

  HWY_INLINE void add(int32_t weight, Vec<float> samples) {
    total = total + splat(std::bit_cast<float>(weight)) * samples;
  }
  HWY_INLINE Vec<float> result() const { return settle_lanes(total); }
};

template <class T>
class WordPasses {
  // Two vectors of rows, so that one's additions fill the other's waits.
  static constexpr int kGroups = 2;
  static constexpr int kVectors = 4;

 public:
  using Sample = T;
  using Middle = Word<T>;
  static constexpr int kRows = kWords * kGroups;

  WordPasses(Queue& /*queue*/, Scratch& scratch, const PlanePass& pass, int64_t most_sources)
      : pass_(pass),
        channels_(pass.job.input.channels),
        steady_(pass.x->is_identity ? Range{} : steady_outputs(*pass.x)),
        row_step_(round_up(most_sources * channels_, 32) + 16),
        spare_(take_row<T>(scratch, row_step_)),
        rows_(scratch.take<Middle>(pass.x->is_identity ? 0 : kRows * row_step_)),
        transposed_(scratch.take<Middle>(pass.x->is_identity ? 0 : kRows * row_step_)) {}

  // Each part may write a little past its end, so they go from left to right.
  void along_x(int64_t plane, const int64_t* ys, const Range& columns, Middle* const* middles) {
    const Range steady{std::max(columns.begin, steady_.begin), std::min(columns.end, steady_.end)};
    if (steady.size() * channels_ < kVectors * kWords)
      return across_rows(plane, ys, columns, middles, 0);
    across_rows(plane, ys, {columns.begin, steady.begin}, middles, 0);
    for (int row = 0; row < kRows; ++row) {
      read_words(plane, ys[row], pass_.x->needs(steady), rows_);
      slide(steady, middles[row] + (steady.begin - columns.begin) * channels_);
    }
    across_rows(plane, ys, {steady.end, columns.end}, middles,
                (steady.end - columns.begin) * channels_);
  }

  void along_y(int64_t y, const Middle* const* middles, int64_t count, Sample* to) const {
    const Taps taps = pass_.y->taps[y];
    const int32_t* weights = pass_.y->weights.data() + taps.weights;
    for (int64_t at = 0; at < count; at += kVectors * kWords) {
      WordSums<T> sums[kVectors];
      for (int tap = 0; tap < taps.count; ++tap) {
#pragma GCC unroll 4
        for (int i = 0; i < kVectors; ++i)
          sums[i].add(weights[tap], load(middles[tap] + at + i * kWords));
      }
      T tail[kVectors * kWords];
      T* place = count - at >= kVectors * kWords ? to + at : tail;
#pragma GCC unroll 4
      for (int i = 0; i < kVectors; ++i) store_words<T>(sums[i].result(), place + i * kWords);
      if (place == tail) std::memcpy(to + at, tail, (count - at) * sizeof(T));
    }
  }

 private:
  void read_words(int64_t plane, int64_t y, const Range& sources, Middle* words) {
    const int64_t count = sources.size() * channels_;
    widen_row(static_cast<const T*>(read_packed(pass_.job.input, plane, y, sources, spare_)), words,
              count);
    if (pass_.premultiplied) premultiply_words<T>(words, count, channels_);
  }

  void across_rows(int64_t plane, const int64_t* ys, const Range& columns, Middle* const* middles,
                   int64_t first_sample) {
    if (columns.size() == 0) return;
    const Range sources = pass_.x->needs(columns);
    for (int row = 0; row < kRows; ++row)
      read_words(plane, ys[row], sources,
                 pass_.x->is_identity ? middles[row] : rows_ + row * row_step_);
    if (pass_.x->is_identity) return;
    transpose(sources.size() * channels_);
    convolve(columns, sources.begin, middles, first_sample);
  }

  // From the first of `rows_`. The last vectors overlap those before them.
  HWY_NOINLINE void slide(const Range& columns, Middle* to) const {
    const Taps taps = pass_.x->taps[columns.begin];
    const int32_t* weights = pass_.x->weights.data() + taps.weights;
    const int64_t count = columns.size() * channels_;
    for (int64_t next = 0; next < count; next += kVectors * kWords) {
      const int64_t at = std::min(next, count - kVectors * kWords);
      WordSums<T> sums[kVectors];
      const Middle* from = rows_ + at;
      for (int tap = 0; tap < taps.count; ++tap, from += channels_) {
#pragma GCC unroll 4
        for (int i = 0; i < kVectors; ++i) sums[i].add(weights[tap], load(from + i * kWords));
      }
#pragma GCC unroll 4
      for (int i = 0; i < kVectors; ++i) store(sums[i].result(), to + at + i * kWords);
    }
  }

  // Leaves, for each sample, that sample of every row.
  HWY_NOINLINE void transpose(int64_t count) {
    const uint8_t* rows[kRows];
    for (int row = 0; row < kRows; ++row)
      rows[row] = reinterpret_cast<uint8_t*>(rows_ + row * row_step_);
    Middle* to = transposed_;
    for (int64_t at = 0; at < count; at += 4) {
      for (int group = 0; group < kGroups; ++group) {
        Vec<uint8_t> words[4];
#pragma GCC unroll 4
        for (int row = 0; row < 4; ++row)
          words[row] = load_blocks(Tag<uint8_t>(), rows + group * kWords + row, at * 4);
        transpose_words(words);
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i)
          store(bits_as<Middle>(words[i]), to + (at + i) * kRows + group * kWords);
      }
    }
  }

  // `first` is the input pixel at the start of the transposed rows.
  HWY_NOINLINE void convolve(const Range& columns, int64_t first, Middle* const* middles,
                             int64_t first_sample) const {
    const Taps* all_taps = pass_.x->taps.data();
    const int32_t* all_weights = pass_.x->weights.data();
    const int channels = channels_;
    int64_t x = columns.begin;
    int channel = 0;
    for (int64_t at = first_sample; x < columns.end; at += 4) {
      Vec<uint8_t> results[kGroups][4];
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        const Taps taps = all_taps[std::min(x, columns.end - 1)];
        const Middle* from = transposed_ + ((taps.first - first) * channels + channel) * kRows;
        WordSums<T> sums[kGroups];
        for (int tap = 0; tap < taps.count; ++tap, from += channels * kRows) {
          sums[0].add(all_weights[taps.weights + tap], load(from));
          sums[1].add(all_weights[taps.weights + tap], load(from + kWords));
        }
        results[0][i] = bits_as<uint8_t>(sums[0].result());
        results[1][i] = bits_as<uint8_t>(sums[1].result());
        channel = channel + 1 == channels ? 0 : channel + 1;
        x += channel == 0 ? 1 : 0;
      }
      store_samples(results[0], middles, at);
      store_samples(results[1], middles + kWords, at);
    }
  }

  static HWY_INLINE void store_samples(Vec<uint8_t> (&samples)[4], Middle* const* middles,
                                       int64_t at) {
    transpose_words(samples);
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) {
      HWY_ALIGN uint8_t bytes[kVectorBytes];
      store(samples[row], bytes);
#pragma GCC unroll 4
      for (int block = 0; block < kBlocks; ++block)
        std::memcpy(middles[block * 4 + row] + at, bytes + block * 16, 16);
    }
  }

  const PlanePass& pass_;
  int channels_;
  Range steady_;
  int64_t row_step_;
  T* spare_;
  Middle* rows_;
  Middle* transposed_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
