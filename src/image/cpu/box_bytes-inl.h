// Box blur of bytes with no alpha.
//
// One row of window sums slides down the image: it gains the windows of the entering row minus the
// leaving row. Those differences fit 16 bits, and the sums 31. Division is by a float reciprocal,
// which is exact for small windows; for large ones the remainder corrects it.
#if defined(TWINBIT_BOX_BYTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_BOX_BYTES_INL_H
#undef TWINBIT_BOX_BYTES_INL_H
#else
#define TWINBIT_BOX_BYTES_INL_H
#endif

#include "image/cpu/row_windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

inline bool fits_byte_box(const Box& box, Type type) {
  return type == Type::uint8 && !box.weighted && box.z.radius == 0 &&
         box.samples() * 256 < 1u << 31;
}

template <int Channels>
class ByteBox {
  using Windows = RowWindows<int16_t, Channels>;
  // The estimate has four roundings of 2^-24 on a value below 256. The quotient is half a step of
  // 1 / (2 * samples) from any whole number once it is nudged, so this many samples are exact.
  static constexpr uint64_t kMostExactSamples = 4096;
  // So many rows add up within 16 bits, also over a lag.
  static constexpr int kRowsAtOnce = 128 / Windows::kLag;

 public:
  ByteBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        count_(int64_t{box.x.size} * Channels),
        scratch_(queue),
        windows_(scratch_, box.x),
        sums_(take_row<int32_t>(scratch_, count_)),
        widths_(take_row<int32_t>(scratch_, count_)),
        reciprocals_(take_row<float>(scratch_, count_)),
        zeros_(take_row<uint8_t>(scratch_, count_)),
        spares_{take_row<uint8_t>(scratch_, count_), take_row<uint8_t>(scratch_, count_)} {
    std::fill_n(zeros_, count_, 0);
    const int64_t margin = box.x.border == Border::valid ? int64_t{box.x.radius} * Channels : 0;
    inner_ = {round_up(margin, Windows::kStep), count_ - margin - Windows::kStep + 1};
    const auto describe = [&](int64_t begin, int64_t end) {
      for (int64_t at = begin; at < end; ++at) {
        widths_[at] = box.x.count(static_cast<int>(std::min(at, count_ - 1) / Channels));
        reciprocals_[at] = 1.0f / static_cast<float>(widths_[at]);
      }
    };
    const int64_t end = round_up(count_, Windows::kStep);
    describe(0, std::min(inner_.begin, end));
    describe(std::max(inner_.begin, inner_.end), end);
  }

  void run() {
    for (int64_t plane = job_.planes.begin; plane < job_.planes.end; ++plane) {
      const auto top = static_cast<int>(job_.rows.begin);
      sum_first_window(plane, top);
      for (int y = top; y < job_.rows.end; ++y) {
        subtract(source(plane, y + box_.y.radius, 0),
                 y == top ? zeros_ : source(plane, y - box_.y.radius - 1, 1));
        auto* to = static_cast<uint8_t*>(
            begin_packed_write(job_.output, plane, y, {0, box_.x.size}, spares_[0]));
        if (box_.samples() <= kMostExactSamples) {
          emit<false>(plane, y, to);
        } else {
          emit<true>(plane, y, to);
        }
        end_packed_write(job_.output, plane, y, {0, box_.x.size}, to);
      }
    }
  }

 private:
  const uint8_t* source(int64_t plane, int y, int spare) const {
    const int row = box_.y.source(y);
    if (row < 0) return zeros_;
    return static_cast<const uint8_t*>(
        read_packed(job_.input, plane, row, {0, box_.x.size}, spares_[spare]));
  }

  // All of it but its last row.
  HWY_NOINLINE void sum_first_window(int64_t plane, int top) {
    std::fill_n(sums_, count_, 0);
    int32_t* sums = sums_;
    const int end = top + box_.y.radius;
    int y = top - box_.y.radius;
    if (box_.y.border != Border::replicate) y = std::max(y, 0);
    while (y < end) {
      subtract(source(plane, y++, 0), zeros_);
      for (int rows = 1; rows < kRowsAtOnce && y < end; ++rows) add(source(plane, y++, 0));
      windows_.scan([&](int64_t at, const Vec<int32_t>(&changes)[4]) HWY_ATTR {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i)
          store(load(sums + at + i * kWords) + changes[i], sums + at + i * kWords);
      });
    }
  }

  HWY_NOINLINE void subtract(const uint8_t* entering, const uint8_t* leaving) {
    int16_t* terms = windows_.terms();
    const int64_t count = count_;
    int64_t at = 0;
    for (; at + kLanes<int16_t> <= count; at += kLanes<int16_t>) {
      store(load_widened<int16_t>(entering + at) - load_widened<int16_t>(leaving + at), terms + at);
    }
    for (; at < count; ++at) terms[at] = static_cast<int16_t>(entering[at] - leaving[at]);
  }

  HWY_NOINLINE void add(const uint8_t* row) {
    int16_t* terms = windows_.terms();
    const int64_t count = count_;
    int64_t at = 0;
    for (; at + kLanes<int16_t> <= count; at += kLanes<int16_t>) {
      store(load(terms + at) + load_widened<int16_t>(row + at), terms + at);
    }
    for (; at < count; ++at) terms[at] = static_cast<int16_t>(terms[at] + row[at]);
  }

  // The input row that a later step will read, to fetch it while this one computes.
  const std::byte* upcoming(int64_t plane, int y) const {
    const Range rows = box_.y.needs(job_.rows);
    return job_.input.row(plane, std::clamp<int64_t>(y, rows.begin, rows.end - 1));
  }

  template <bool Corrected>
  HWY_NOINLINE void emit(int64_t plane, int y, uint8_t* to) {
    const int height = box_.y.count(y);
    const int inner_samples = height * box_.x.span();
    const float row_reciprocal = 1.0f / static_cast<float>(height);
    const auto inner_reciprocals = splat(1.0f / static_cast<float>(inner_samples));
    // A corrected estimate is kept on the high side, so that it only ever has to come down.
    const float nudge = Corrected ? 0.25f : 0.25f / kMostExactSamples;
    const auto offset = splat((box_.round_to_nearest ? 0.5f : 0.0f) + nudge);
    const auto half_mask = splat(box_.round_to_nearest ? -1 : 0);
    const std::byte* entering = upcoming(plane, y + box_.y.radius + 1);
    const std::byte* leaving = upcoming(plane, y - box_.y.radius);
    int32_t* sums = sums_;
    const int64_t count = count_;
    const Range inner = inner_;

    const auto average = [&](int64_t at, Vec<int32_t> change, Vec<float> reciprocals,
                             Vec<int32_t> samples) HWY_ATTR {
      const auto sum = load(sums + at) + change;
      store(sum, sums + at);
      const auto estimate = truncate(to_float(sum) * reciprocals + offset);
      if constexpr (!Corrected) return estimate;
      return estimate + hn::BroadcastSignBit(sum + (hn::ShiftRight<1>(samples) & half_mask) -
                                             estimate * samples);
    };
    windows_.scan([&](int64_t at, const Vec<int32_t>(&changes)[4]) HWY_ATTR {
      prefetch(entering, at);
      prefetch(leaving, at);
      Vec<int32_t> results[4];
      if (at >= inner.begin && at < inner.end) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i)
          results[i] =
              average(at + i * kWords, changes[i], inner_reciprocals, splat(inner_samples));
      } else {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) {
          const int64_t place = at + i * kWords;
          results[i] =
              average(place, changes[i], load(reciprocals_ + place) * splat(row_reciprocal),
                      load(widths_ + place) * splat(height));
        }
      }
      store_up_to(pack_in_order(results[0], results[1], results[2], results[3]), to + at,
                  count - at);
    });
  }

  const Box& box_;
  const Job& job_;
  int64_t count_;
  Scratch scratch_;
  Windows windows_;
  int32_t* sums_;
  Range inner_;  // The steps that begin here have whole windows; the tables serve the rest.
  int32_t* widths_;
  float* reciprocals_;
  uint8_t* zeros_;
  uint8_t* spares_[2];
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
