// Box blur of 16-bit images, of images with alpha, and of volumes.
//
// It slides as the blur of bytes does, with 32-bit terms. Sums that pass 31 bits are kept in
// doubles, which hold them exactly. A volume's rows are first summed across planes, by a plane of
// sums that slides too.
#if defined(TWINBIT_BOX_WORDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_BOX_WORDS_INL_H
#undef TWINBIT_BOX_WORDS_INL_H
#else
#define TWINBIT_BOX_WORDS_INL_H
#endif

#include "image/cpu/row_windows-inl.h"
#include "image/cpu/term_rows-inl.h"
#include "image/cpu/word_averages-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

inline bool fits_word_box(const Box& box, Type type) {
  constexpr uint64_t kLargestLimb = 0xffff;
  const uint64_t most_samples = has_two_limbs(box, type) ? 1 << 20 : 1u << 31;
  return std::min(box.largest_term(type), kLargestLimb) * box.x.span() * box.z.span() < 1u << 31 &&
         box.samples() < most_samples;
}

template <int Channels, class Sum>
class WordBox {
  using Average = WordAverage<Sum>;
  static constexpr int kParts = kWords / kLanes<Sum>;

 public:
  WordBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        count_(int64_t{box.x.size} * Channels),
        scratch_(queue),
        rows_(scratch_, box, job),
        windows_(scratch_, box.x),
        sums_(take_row<Sum>(scratch_, count_)),
        widths_(take_row<typename Average::Width>(scratch_, count_)),
        spare_(take_row<uint16_t>(scratch_, count_)) {
    for (int64_t at = 0; at < count_ + kVectorBytes; ++at) {
      widths_[at] =
          Average::width_of(box.x.count(static_cast<int>(std::min(at, count_ - 1) / Channels)));
    }
  }

  void run() {
    const auto top = static_cast<int>(job_.rows.begin);
    for (auto plane = static_cast<int>(job_.planes.begin); plane < job_.planes.end; ++plane) {
      rows_.move_to(plane, plane == job_.planes.begin);
      sum_first_window(top);
      for (int y = top; y < job_.rows.end; ++y) {
        take_terms(box_.y.source(y + box_.y.radius),
                   y == top ? -1 : box_.y.source(y - box_.y.radius - 1));
        void* to = begin_packed_write(job_.output, plane, y, {0, box_.x.size}, spare_);
        average_row(plane, y, to);
        end_packed_write(job_.output, plane, y, {0, box_.x.size}, to);
      }
    }
  }

 private:
  using Step = Vec<Sum>[4][kParts];

  // Adds the windows of the terms to the sums, and calls `take(at, sums)` for each step.
  template <Limb Part = Limb::low, class Take>
  HWY_INLINE void slide(const Take& take) {
    Sum* row = sums_;
    windows_.scan([&](int64_t at, const Vec<int32_t>(&changes)[4]) HWY_ATTR {
      Step sums;
#pragma GCC unroll 4
      for (int i = 0; i < 4; ++i) {
        if constexpr (kParts == 1) {
          sums[i][0] = changes[i];
        } else {
          widen<Sum>(changes[i], sums[i]);
        }
#pragma GCC unroll 2
        for (int part = 0; part < kParts; ++part) {
          Sum* kept = row + at + i * kWords + part * kLanes<Sum>;
          if constexpr (Part == Limb::high) sums[i][part] = sums[i][part] * splat(0x1p16);
          sums[i][part] = sums[i][part] + load(kept);
          store(sums[i][part], kept);
        }
      }
      take(at, sums);
    });
  }

  // Leaves their low limbs for `slide`.
  HWY_NOINLINE void take_terms(int entering, int leaving) {
    if constexpr (std::is_same_v<Sum, double> && Channels % 2 == 0) {
      if (has_two_limbs(box_, job_.input.type)) {
        rows_.subtract(entering, leaving, windows_.terms(), Limb::high);
        slide<Limb::high>([](int64_t, const Step&) HWY_ATTR {});
      }
    }
    rows_.subtract(entering, leaving, windows_.terms(), Limb::low);
  }

  // All of it but its last row.
  HWY_NOINLINE void sum_first_window(int top) {
    std::memset(sums_, 0, (count_ + kVectorBytes) * sizeof(Sum));
    for (int y = top - box_.y.radius; y < top + box_.y.radius; ++y) {
      if (box_.y.source(y) < 0) continue;
      take_terms(box_.y.source(y), -1);
      slide([](int64_t, const Step&) HWY_ATTR {});
    }
  }

  HWY_NOINLINE void average_row(int plane, int y, void* to) {
    const Average average(box_, job_.output, widths_,
                          int64_t{box_.y.count(y)} * box_.z.count(plane));
    const void* entering = rows_.upcoming(y + box_.y.radius + 1);
    const void* leaving = rows_.upcoming(y - box_.y.radius);
    const int64_t count = count_;
    const int64_t margin = box_.x.border == Border::valid ? int64_t{box_.x.radius} * Channels : 0;
    const int64_t bytes = size_of(job_.output.type);
    slide([&](int64_t at, const Step& sums) HWY_ATTR {
#pragma GCC unroll 2
      for (int line = 0; line < 2 * kVectorBytes; line += 64) {
        prefetch_far(entering, at * bytes + line);
        prefetch_far(leaving, at * bytes + line);
        prefetch(to, at * bytes + line + kPrefetchBytes);
      }
      Vec<int32_t> means[4];
      if (HWY_LIKELY(at >= margin && at + kVectorBytes <= count - margin)) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) means[i] = average(at + i * kWords, sums[i], true);
      } else {
#pragma GCC unroll 4
        for (int i = 0; i < 4; ++i) means[i] = average(at + i * kWords, sums[i], false);
      }
      if (bytes == 1) return store_step(means, static_cast<uint8_t*>(to) + at, count - at);
      store_step(means, static_cast<uint16_t*>(to) + at, count - at);
    });
  }

  static HWY_INLINE void store_step(const Vec<int32_t> (&means)[4], uint8_t* to, int64_t room) {
    store_up_to(pack_in_order(means[0], means[1], means[2], means[3]), to, room);
  }

  // Signed samples have the same low bits.
  static HWY_INLINE void store_step(const Vec<int32_t> (&means)[4], uint16_t* to, int64_t room) {
    const auto pair = [&](int first) HWY_ATTR {
      return hn::ConcatEven(Tag<uint16_t>(), bits_as<uint16_t>(means[first + 1]),
                            bits_as<uint16_t>(means[first]));
    };
    store_up_to(pair(0), to, room);
    if (room > 2 * kWords) store_up_to(pair(2), to + 2 * kWords, room - 2 * kWords);
  }

  const Box& box_;
  const Job& job_;
  int64_t count_;
  Scratch scratch_;
  TermRows rows_;
  RowWindows<int32_t, int32_t, Channels> windows_;
  Sum* sums_;
  typename Average::Width* widths_;
  uint16_t* spare_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
