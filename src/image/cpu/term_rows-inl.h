// The terms of a box blur's input rows, in 32 bits: samples, times alpha, summed across planes.
#if defined(TWINBIT_TERM_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_TERM_ROWS_INL_H
#undef TWINBIT_TERM_ROWS_INL_H
#else
#define TWINBIT_TERM_ROWS_INL_H
#endif

#include "image/cpu/packed_rows.h"
#include "image/cpu/words-inl.h"
#include "image/plans.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// A 16-bit colour times its alpha is too long to sum in 32 bits, so it goes in two limbs.
inline bool has_two_limbs(const Box& box, Type type) {
  return box.weighted && type == Type::uint16;
}

enum class Limb { low, high };

class TermRows {
 public:
  TermRows(Scratch& scratch, const Box& box, const Job& job)
      : box_(box),
        input_(job.input),
        count_(int64_t{box.x.size} * job.input.channels),
        rows_(box.y.needs(job.rows)),
        row_step_(round_up(count_, 16)),
        zeros_(take_row<int32_t>(scratch, count_)),
        spares_{take_row<uint16_t>(scratch, count_), take_row<uint16_t>(scratch, count_)},
        plane_sums_(scratch.take<int32_t>(box.z.radius > 0 ? rows_.size() * row_step_ : 0)) {
    std::memset(zeros_, 0, row_step_ * sizeof(int32_t));
  }

  /// `is_first` unless the last call was for the plane before.
  void move_to(int plane, bool is_first) {
    plane_ = plane;
    const BoxAxis& z = box_.z;
    for (int64_t y = rows_.begin; z.radius > 0 && y < rows_.end; ++y) {
      int32_t* sums = plane_row(y);
      if (!is_first) {
        combine(samples(z.source(plane + z.radius), y, 0),
                samples(z.source(plane - z.radius - 1), y, 1), sums, sums);
        continue;
      }
      for (int each = plane - z.radius; each <= plane + z.radius; ++each) {
        combine(samples(z.source(each), y, 0), zeros_, each == plane - z.radius ? zeros_ : sums,
                sums);
      }
    }
  }

  /// The terms of one row less those of another, and then zeros to the end of the vector. A
  /// negative row has none.
  void subtract(int entering, int leaving, int32_t* terms, Limb limb) const {
    if (box_.z.radius > 0)
      return combine_as<false>(plane_row(entering), plane_row(leaving), zeros_, terms);
    combine(samples(plane_, entering, 0), samples(plane_, leaving, 1), zeros_, terms, limb);
  }

  /// The input row nearest to `y`, to fetch it early. A volume's are read by `move_to`, so for
  /// those it is a row that is already at hand.
  const void* upcoming(int y) const {
    if (box_.z.radius > 0) return zeros_;
    return input_.row(plane_, std::clamp<int64_t>(y, rows_.begin, rows_.end - 1));
  }

 private:
  int32_t* plane_row(int64_t y) const {
    return y < 0 ? zeros_ : plane_sums_ + (y - rows_.begin) * row_step_;
  }

  const void* samples(int plane, int64_t y, int spare) const {
    return plane < 0 || y < 0 ? zeros_
                              : read_packed(input_, plane, y, {0, box_.x.size}, spares_[spare]);
  }

  void combine(const void* plus, const void* minus, const int32_t* base, int32_t* to,
               Limb limb = Limb::low) const {
    if (has_two_limbs(box_, input_.type))
      return combine_as<true>(static_cast<const uint16_t*>(plus),
                              static_cast<const uint16_t*>(minus), base, to, limb);
    if (box_.weighted)
      return combine_as<true>(static_cast<const uint8_t*>(plus), static_cast<const uint8_t*>(minus),
                              base, to);
    with_integer_type(input_.type, [&]<class T>(T) HWY_ATTR {
      combine_as<false>(static_cast<const T*>(plus), static_cast<const T*>(minus), base, to);
    });
  }

  template <bool Weighted, class T>
  HWY_NOINLINE void combine_as(const T* plus, const T* minus, const int32_t* base, int32_t* to,
                               Limb limb = Limb::low) const {
    const AlphaLanes alpha(input_.channels);
    const auto terms = [&](const T* from) HWY_ATTR {
      if constexpr (sizeof(T) == 4) {
        return load(from);
      } else {
        const auto words = load_words(from);
        if constexpr (!Weighted) return words;
        const auto products = alpha.merge(words * alpha.spread(words), words);
        if constexpr (sizeof(T) == 1) return products;
        return hn::ShiftRightSame(products, limb == Limb::high ? 16 : 0) & splat(0xffff);
      }
    };
    const int64_t count = count_;
    int64_t at = 0;
#pragma GCC unroll 4
    for (; at + kWords <= count; at += kWords)
      store(load(base + at) + terms(plus + at) - terms(minus + at), to + at);
    if (at == count) return;
    T tails[2][kWords] = {};
    std::memcpy(tails[0], plus + at, (count - at) * sizeof(T));
    std::memcpy(tails[1], minus + at, (count - at) * sizeof(T));
    store(load(base + at) + terms(tails[0]) - terms(tails[1]), to + at);
  }

  const Box& box_;
  const Raster& input_;
  int64_t count_;
  Range rows_;
  int64_t row_step_;
  int plane_ = 0;
  int32_t* zeros_;
  uint16_t* spares_[2];
  int32_t* plane_sums_;
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
