#include "image/cpu/box_wide.h"

#include "core/scratch.h"

namespace twinbit::detail {
namespace {

// Slides a window along `axis`. `change(source, sign)` adds a sample or takes it away, and
// `emit(index)` follows when the window is that output's.
template <class Change, class Emit>
void slide(const BoxAxis& axis, const Range& outputs, const Change& change, const Emit& emit) {
  const auto apply = [&](int index, int64_t sign) {
    if (axis.source(index) >= 0) change(axis.source(index), static_cast<uint64_t>(sign));
  };
  const auto first = static_cast<int>(outputs.begin);
  for (int index = first - axis.radius; index < first + axis.radius; ++index) apply(index, 1);
  for (int index = first; index < outputs.end; ++index) {
    apply(index + axis.radius, 1);
    emit(index);
    apply(index - axis.radius, -1);
  }
}

template <class T>
class WideBox {
 public:
  WideBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        channels_(job.input.channels),
        count_(int64_t{box.x.size} * channels_),
        rows_(box.y.needs(job.rows)),
        scratch_(queue),
        plane_sums_(scratch_.take<uint64_t>(box.z.radius > 0 ? rows_.size() * count_ : 0)),
        column_sums_(scratch_.take<uint64_t>(count_)) {}

  void run() {
    if (box_.z.radius > 0) std::fill_n(plane_sums_, rows_.size() * count_, 0);
    const auto change_plane = [&](int plane, uint64_t sign) {
      for (int64_t y = rows_.begin; box_.z.radius > 0 && y < rows_.end; ++y)
        add_row(plane, y, sign, plane_row(y));
    };
    slide(box_.z, job_.planes, change_plane, [&](int plane) { run_plane(plane); });
  }

 private:
  uint64_t* plane_row(int64_t y) const { return plane_sums_ + (y - rows_.begin) * count_; }

  void add_row(int plane, int64_t y, uint64_t sign, uint64_t* sums) const {
    const Raster input = job_.input;
    std::byte* row = input.row(plane, y);
    const int last = channels_ - 1;
    for (int x = 0; x < input.width; ++x, sums += last + 1) {
      const uint64_t last_term = sign * input.in_row<T>(row, x, last);
      const uint64_t weight = box_.weighted ? last_term : sign;
      for (int channel = 0; channel < last; ++channel)
        sums[channel] += weight * input.in_row<T>(row, x, channel);
      sums[last] += last_term;
    }
  }

  void run_plane(int plane) {
    std::fill_n(column_sums_, count_, 0);
    const auto change_row = [&](int y, uint64_t sign) {
      if (box_.z.radius == 0) return add_row(plane, y, sign, column_sums_);
      for (int64_t at = 0; at < count_; ++at) column_sums_[at] += sign * plane_row(y)[at];
    };
    slide(box_.y, job_.rows, change_row, [&](int y) { run_row(plane, y); });
  }

  void run_row(int plane, int y) const {
    const uint64_t rows = static_cast<uint64_t>(box_.y.count(y)) * box_.z.count(plane);
    std::byte* row = job_.output.row(plane, y);
    const int last = channels_ - 1;
    uint64_t sums[4] = {};
    const auto change_pixel = [&](int x, uint64_t sign) {
      for (int channel = 0; channel <= last; ++channel)
        sums[channel] += sign * column_sums_[x * channels_ + channel];
    };
    slide(box_.x, {0, box_.x.size}, change_pixel, [&](int x) {
      for (int channel = 0; channel <= last; ++channel) {
        const uint64_t divisor =
            box_.weighted && channel < last ? sums[last] : rows * box_.x.count(x);
        job_.output.in_row<T>(row, x, channel) = box_.average<T>(sums[channel], divisor);
      }
    });
  }

  const Box& box_;
  const Job& job_;
  int channels_;
  int64_t count_;
  Range rows_;
  Scratch scratch_;
  uint64_t* plane_sums_;
  uint64_t* column_sums_;
};

}  // namespace

void wide_box(Queue& queue, const Box& box, const Job& job) {
  with_integer_type(job.input.type, [&]<class T>(T) { WideBox<T>(queue, box, job).run(); });
}

}  // namespace twinbit::detail
