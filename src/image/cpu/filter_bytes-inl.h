// The two passes of a filter over bytes.
//
// A weight is split into two 16-bit limbs, so that one instruction does two taps of a limb. Integer
// sums are exact in any order and grouping, which gives the definition's bits.
//
// Along x, a block of rows is first transposed, so that lanes are rows. Every lane then has the
// same weights, whatever the scale and the number of channels, and nothing is gathered.
#if defined(TWINBIT_FILTER_BYTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_FILTER_BYTES_INL_H
#undef TWINBIT_FILTER_BYTES_INL_H
#else
#define TWINBIT_FILTER_BYTES_INL_H
#endif

#include <algorithm>

#include "image/cpu/alpha-inl.h"
#include "image/cpu/packed_rows.h"
#include "image/cpu/weight_pairs.h"
#include "image/filter_passes.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// Weighted sums of bytes, a limb at a time.
struct LimbSums {
  Vec<int32_t> high;
  Vec<int32_t> low;

  template <class V>
  static HWY_INLINE LimbSums start(V pairs, Vec<int32_t> high_limbs, Vec<int32_t> low_limbs) {
    return {multiply_pairs(pairs, high_limbs),
            multiply_pairs(pairs, low_limbs) + splat(1 << (kWeightBits - 1))};
  }
  template <class V>
  HWY_INLINE void add(V pairs, Vec<int32_t> high_limbs, Vec<int32_t> low_limbs) {
    high = high + multiply_pairs(pairs, high_limbs);
    low = low + multiply_pairs(pairs, low_limbs);
  }
  HWY_INLINE Vec<int32_t> result() const {
    return hn::ShiftRight<kWeightBits>(hn::ShiftLeft<kLowBits>(high) + low);
  }
};

/// Four vectors of weighted sums at most. `pairs_at(pair, samples)` fetches their samples.
template <int Count, class PairsAt>
HWY_INLINE Vec<uint8_t> sum_pairs(const WeightPair* weights, int count, const PairsAt& pairs_at) {
  Vec<uint8_t> samples[Count];
  LimbSums sums[Count];
  pairs_at(0, samples);
#pragma GCC unroll 4
  for (int i = 0; i < Count; ++i)
    sums[i] = LimbSums::start(samples[i], splat(weights[0].high), splat(weights[0].low));
  for (int pair = 1; pair < count; ++pair) {
    pairs_at(pair, samples);
    const auto high = splat(weights[pair].high);
    const auto low = splat(weights[pair].low);
#pragma GCC unroll 4
    for (int i = 0; i < Count; ++i) sums[i].add(samples[i], high, low);
  }
  return pack_blocks(sums[0].result(), sums[1].result(), sums[2].result(),
                     sums[Count - 1].result());
}

template <int Channels>
class BytePasses {
  // With one or two channels, more rows go at once, so that a weight serves four vectors.
  static constexpr int kGroups = Channels <= 2 ? 4 / Channels : 1;
  static constexpr int kStreams = Channels * kGroups;
  // The pixels of one 16-byte load.
  static constexpr int kUnit = 4 * kGroups;
  // So many input pixels, transposed, stay in the first-level cache.
  static constexpr int kChunk = 16384 / (kStreams * kVectorBytes / 2);

 public:
  using Sample = uint8_t;
  using Middle = uint8_t;
  static constexpr int kRows = kWords * kGroups;

  BytePasses(Queue& queue, Scratch& scratch, const PlanePass& pass, int64_t most_sources)
      : pass_(pass),
        x_(pair_axis(queue, *pass.x, PairStart::even_sample)),
        y_(pair_axis(queue, *pass.y, PairStart::first_tap)),
        spare_step_(round_up((most_sources + kUnit) * Channels + kRowSlackBytes, 64)),
        spares_(scratch.take<uint8_t>(
            pass.premultiplied || !pass.job.input.packed_rows ? kRows * spare_step_ : 0)),
        chunk_(std::max<int64_t>(kChunk, 2 * pass.x->max_taps)),
        transposed_(scratch.take<uint8_t>((chunk_ + 4 * max_step(*pass.x) + 3 * kUnit) / 2 *
                                          kStreams * kVectorBytes)) {}

  /// Filters the input rows `ys` of a plane into `middles`, for the outputs `columns`.
  void along_x(int64_t plane, const int64_t* ys, const Range& columns, Middle* const* middles) {
    Range sources = pass_.x->needs(columns);
    sources.begin -= pass_.x->is_identity ? 0 : sources.begin % kUnit;
    const uint8_t* rows[kRows];
    for (int row = 0; row < kRows; ++row) {
      uint8_t* spare =
          spares_ + (pass_.premultiplied || !pass_.job.input.packed_rows ? row * spare_step_ : 0);
      rows[row] =
          static_cast<const uint8_t*>(read_packed(pass_.job.input, plane, ys[row], sources, spare));
      if (pass_.premultiplied) {
        premultiply_row(rows[row], spare, sources.size() * Channels, Channels);
        rows[row] = spare;
      }
      if (pass_.x->is_identity) std::memcpy(middles[row], rows[row], sources.size() * Channels);
    }
    if (pass_.x->is_identity) return;

    const Taps* taps = pass_.x->taps.data();
    for (int64_t left = columns.begin; left < columns.end;) {
      const int64_t first = taps[left].first - taps[left].first % kUnit;
      const int64_t right = chunk_end(taps, left, columns.end, first + chunk_);
      transpose(rows, {first - sources.begin, taps[right - 1].end() - sources.begin},
                sources.size());
      convolve({left, right}, first, middles, (left - columns.begin) * Channels);
      left = right;
    }
  }

  /// Makes `count` samples of output row `y` from the middle rows of its taps. One more row follows
  /// those, and is given no weight.
  void along_y(int64_t y, const Middle* const* middles, int64_t count, Sample* to) const {
    const Taps taps = y_->taps[y];
    const WeightPair* weights = y_->pairs.data() + taps.weights;
    const Tag<uint8_t> tag;
    const auto zero = hn::Zero(tag);
    const auto step = [&](int64_t at) HWY_ATTR {
      return sum_pairs<4>(weights, taps.count, [&](int pair, Vec<uint8_t>(&samples)[4]) HWY_ATTR {
        const auto upper = load(middles[2 * pair] + at);
        const auto lower = load(middles[2 * pair + 1] + at);
        const auto front = hn::InterleaveLower(tag, upper, lower);
        const auto back = hn::InterleaveUpper(tag, upper, lower);
        samples[0] = hn::InterleaveLower(tag, front, zero);
        samples[1] = hn::InterleaveUpper(tag, front, zero);
        samples[2] = hn::InterleaveLower(tag, back, zero);
        samples[3] = hn::InterleaveUpper(tag, back, zero);
      });
    };
    for (int64_t at = 0; at < count; at += kVectorBytes) store_up_to(step(at), to + at, count - at);
  }

 private:
  static int64_t max_step(const FilterAxis& axis) {
    return axis.max_taps + divide_up(axis.needs({0, axis.size()}).size(), axis.size());
  }

  // At least one group of four outputs, and then as many as read nothing from `limit` on.
  static int64_t chunk_end(const Taps* taps, int64_t left, int64_t end, int64_t limit) {
    const Taps* past = std::partition_point(taps + left, taps + end,
                                            [&](const Taps& t) { return t.end() <= limit; });
    return std::min(end, left + std::max<int64_t>((past - taps - left + 3) / 4 * 4, 4));
  }

  // Leaves, for each pair of pixels and each stream, a vector of that pair in every row.
  HWY_NOINLINE void transpose(const uint8_t* const* rows, const Range& pixels, int64_t row_pixels) {
    uint8_t* to = transposed_;
    for (int64_t x = pixels.begin; x < pixels.end;
         x += kUnit, to += kUnit / 2 * kStreams * kVectorBytes) {
      const int64_t bytes_left = (row_pixels - x) * Channels;
      if (bytes_left >= 16) {
        transpose_unit(rows, x * Channels, to);
        continue;
      }
      uint8_t tails[kRows][16] = {};
      const uint8_t* tail_rows[kRows];
      for (int row = 0; row < kRows; ++row) {
        tail_rows[row] =
            static_cast<uint8_t*>(std::memcpy(tails[row], rows[row] + x * Channels, bytes_left));
      }
      transpose_unit(tail_rows, 0, to);
    }
  }

  static HWY_INLINE void transpose_unit(const uint8_t* const* rows, int64_t offset, uint8_t* to) {
    // Word w becomes four pixels of one channel.
    const auto by_channel = byte_pattern([](int byte) {
      const int word = byte / 4;
      return word < kStreams ? (word / Channels * 4 + byte % 4) * Channels + word % Channels : -1;
    });
    const auto front_pair =
        byte_pattern([](int byte) { return byte % 2 == 0 ? byte / 4 * 4 + byte % 4 / 2 : -1; });
    const auto back_pair =
        byte_pattern([](int byte) { return byte % 2 == 0 ? byte / 4 * 4 + byte % 4 / 2 + 2 : -1; });
#pragma GCC unroll 4
    for (int group = 0; group < kGroups; ++group) {
      Vec<uint8_t> words[4];
#pragma GCC unroll 4
      for (int row = 0; row < 4; ++row) {
        words[row] = load_blocks(Tag<uint8_t>(), rows + group * kWords + row, offset);
        if constexpr (Channels > 1) words[row] = shuffle_bytes(words[row], by_channel);
      }
      transpose_words(words);
#pragma GCC unroll 4
      for (int word = 0; word < kStreams; ++word) {
        uint8_t* place =
            to +
            (word / Channels * 2 * kStreams + group * Channels + word % Channels) * kVectorBytes;
        store(shuffle_bytes(words[word], front_pair), place);
        store(shuffle_bytes(words[word], back_pair), place + kStreams * kVectorBytes);
      }
    }
  }

  // `first` is the input pixel at the start of the transposed chunk.
  HWY_NOINLINE void convolve(const Range& outputs, int64_t first, Middle* const* middles,
                             int64_t offset) const {
    const auto by_row = byte_pattern([](int byte) { return byte % 4 * 4 + byte / 4; });
    const Taps* all_taps = x_->taps.data();
    const WeightPair* weights = x_->pairs.data();
    const uint8_t* transposed = transposed_;
    for (int64_t x = outputs.begin; x < outputs.end; x += 4, offset += 4 * Channels) {
      Vec<uint8_t> pixels[4];
#pragma GCC unroll 4
      for (int pixel = 0; pixel < 4; ++pixel) {
        const Taps taps = all_taps[std::min(x + pixel, outputs.end - 1)];
        const uint8_t* from = transposed + (taps.first - first) * (kStreams * kVectorBytes / 2);
        const auto fetch = [&](int pair, Vec<uint8_t>(&samples)[kStreams]) HWY_ATTR {
#pragma GCC unroll 4
          for (int stream = 0; stream < kStreams; ++stream)
            samples[stream] = load(from + (pair * kStreams + stream) * kVectorBytes);
        };
        pixels[pixel] =
            shuffle_bytes(sum_pairs<kStreams>(weights + taps.weights, taps.count, fetch), by_row);
      }
      store_pixels(pixels, middles, offset);
    }
  }

  // Each vector is one pixel, a word for each row. It may write up to 4 bytes more than they take.
  static HWY_INLINE void store_pixels(Vec<uint8_t> (&pixels)[4], Middle* const* middles,
                                      int64_t offset) {
    constexpr int kPiece = 16 / kGroups;
    const auto by_group = byte_pattern([](int byte) {
      const int within = byte % kPiece;
      return within < 4 * Channels
                 ? within / Channels * 4 + byte / kPiece * Channels + within % Channels
                 : -1;
    });
    transpose_words(pixels);
#pragma GCC unroll 4
    for (int row = 0; row < 4; ++row) {
      HWY_ALIGN uint8_t bytes[kVectorBytes];
      store(shuffle_bytes(pixels[row], by_group), bytes);
#pragma GCC unroll 16
      for (int piece = 0; piece < kBlocks * kGroups; ++piece) {
        std::memcpy(middles[piece % kGroups * kWords + piece / kGroups * 4 + row] + offset,
                    bytes + piece * kPiece, kPiece);
      }
    }
  }

  const PlanePass& pass_;
  std::shared_ptr<const PairAxis> x_;
  std::shared_ptr<const PairAxis> y_;
  int64_t spare_step_;
  uint8_t* spares_;
  int64_t chunk_;
  uint8_t* transposed_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
