// Box blur of bytes with no alpha.
//
// One row of window sums slides down the image: it gains the windows of the entering row minus the
// leaving row. Those differences fit 16 bits, and the sums 16 or 31.
#if defined(TWINBIT_BOX_BYTES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_BOX_BYTES_INL_H
#undef TWINBIT_BOX_BYTES_INL_H
#else
#define TWINBIT_BOX_BYTES_INL_H
#endif

#include "image/cpu/byte_averages-inl.h"
#include "image/cpu/row_windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

inline bool fits_byte_box(const Box& box, Type type) {
  return type == Type::uint8 && !box.weighted && box.z.radius == 0 && box.has_narrow_sums(type);
}

inline bool has_short_sums(const Box& box) {
  return box.samples() <= 256;
}

template <int Channels, class Sum>
class ByteBox {
  using Windows = RowWindows<int16_t, Sum, Channels>;
  using Step = typename Windows::Step;
  // So many rows add up within 16 bits, also over a lag.
  static constexpr int kRowsAtOnce = 128 / Windows::kLag;

 public:
  ByteBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        count_(int64_t{box.x.size} * Channels),
        scratch_(queue),
        windows_(scratch_, box.x),
        averages_(scratch_, box, Channels),
        sums_(take_row<Sum>(scratch_, count_)),
        zeros_(take_row<uint8_t>(scratch_, count_)),
        spares_{take_row<uint8_t>(scratch_, count_), take_row<uint8_t>(scratch_, count_)} {
    std::fill_n(zeros_, count_, 0);
  }

  void run() {
    for (int64_t plane = job_.planes.begin; plane < job_.planes.end; ++plane) {
      const auto top = static_cast<int>(job_.rows.begin);
      sum_first_window(plane, top);
      for (int y = top; y < job_.rows.end;) {
        averages_.with_row<Sum>(y, [&](const auto& average) HWY_ATTR {
          // Making an average takes longer than a short row does.
          for (const int height = box_.y.count(y); y < job_.rows.end && box_.y.count(y) == height;)
            slide(plane, y++, average);
        });
      }
    }
  }

 private:
  template <class Average>
  void slide(int64_t plane, int y, const Average& average) {
    subtract(source(plane, y + box_.y.radius, 0),
             y == job_.rows.begin ? zeros_ : source(plane, y - box_.y.radius - 1, 1));
    auto* to = static_cast<uint8_t*>(
        begin_packed_write(job_.output, plane, y, {0, box_.x.size}, spares_[0]));
    emit(plane, y, average, to);
    end_packed_write(job_.output, plane, y, {0, box_.x.size}, to);
  }

  const uint8_t* source(int64_t plane, int y, int spare) const {
    const int row = box_.y.source(y);
    if (row < 0) return zeros_;
    return static_cast<const uint8_t*>(
        read_packed(job_.input, plane, row, {0, box_.x.size}, spares_[spare]));
  }

  // All of it but its last row.
  HWY_NOINLINE void sum_first_window(int64_t plane, int top) {
    std::fill_n(sums_, count_, 0);
    Sum* sums = sums_;
    const int end = top + box_.y.radius;
    int y = top - box_.y.radius;
    if (box_.y.border != Border::replicate) y = std::max(y, 0);
    while (y < end) {
      subtract(source(plane, y++, 0), zeros_);
      for (int rows = 1; rows < kRowsAtOnce && y < end; ++rows) add(source(plane, y++, 0));
      windows_.scan([&](int64_t at, Step& changes) HWY_ATTR { accumulate(changes, sums + at); });
    }
  }

  HWY_NOINLINE void subtract(const uint8_t* entering, const uint8_t* leaving) {
    int16_t* terms = windows_.terms();
    const int64_t count = count_;
    int64_t at = 0;
#pragma GCC unroll 4
    for (; at + kLanes<int16_t> <= count; at += kLanes<int16_t>) {
      store(load_widened<int16_t>(entering + at) - load_widened<int16_t>(leaving + at), terms + at);
    }
    for (; at < count; ++at) terms[at] = static_cast<int16_t>(entering[at] - leaving[at]);
  }

  HWY_NOINLINE void add(const uint8_t* row) {
    int16_t* terms = windows_.terms();
    const int64_t count = count_;
    int64_t at = 0;
#pragma GCC unroll 4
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

  // Leaves the new sums in `changes` too.
  static HWY_INLINE void accumulate(Step& changes, Sum* sums) {
#pragma GCC unroll 4
    for (int i = 0; i < Windows::kVectors; ++i) {
      changes[i] = changes[i] + load(sums + i * kLanes<Sum>);
      store(changes[i], sums + i * kLanes<Sum>);
    }
  }

  template <class Average>
  HWY_NOINLINE void emit(int64_t plane, int y, const Average& row_average, uint8_t* to) {
    const Average average = row_average;  // A copy can stay in registers.
    const std::byte* entering = upcoming(plane, y + box_.y.radius + 1);
    const std::byte* leaving = upcoming(plane, y - box_.y.radius);
    Sum* sums = sums_;
    const int64_t count = count_;
    windows_.scan([&](int64_t at, Step& changes) HWY_ATTR {
      prefetch(entering, at);
      prefetch(leaving, at);
      prefetch(to, at + kPrefetchBytes);
      accumulate(changes, sums + at);
      store_up_to(average(at, changes), to + at, count - at);
    });
  }

  const Box& box_;
  const Job& job_;
  int64_t count_;
  Scratch scratch_;
  Windows windows_;
  ByteAverages averages_;
  Sum* sums_;
  uint8_t* zeros_;
  uint8_t* spares_[2];
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
