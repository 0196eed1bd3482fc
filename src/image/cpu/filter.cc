// Separable filters on the CPU. The two passes are fused: a strip of columns runs down the image,
// and the rows between the passes live in a ring that stays in the cache.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/cpu/filter.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/dispatch.h"
#include "image/cpu/filter_bytes-inl.h"
#include "image/cpu/filter_words-inl.h"
#include "image/cpu/nearest.h"
#include "image/paths.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

constexpr int64_t kCacheBytes = 256 << 10;
constexpr int64_t kLeastStripColumns = 16;

template <class Passes>
class StripFilter {
  using Middle = typename Passes::Middle;
  using Sample = typename Passes::Sample;
  static constexpr int kRows = Passes::kRows;

 public:
  StripFilter(Queue& queue, const PlanePass& pass)
      : pass_(pass),
        channels_(pass.job.input.channels),
        ring_rows_(pass.y->max_taps + kRows),
        strip_columns_(choose_strip_columns()),
        ring_step_(round_up(strip_columns_ * channels_ + kRowSlackBytes / sizeof(Middle), 64)),
        scratch_(queue),
        ring_(scratch_.take<Middle>(ring_rows_ * ring_step_)),
        slots_(scratch_.take<Middle*>(2 * ring_rows_)),
        spare_(take_row<Sample>(scratch_, ring_step_)),
        passes_(queue, scratch_, pass, most_sources()) {
    // Listed twice, so that any run of slots is a run of the list.
    for (int64_t slot = 0; slot < 2 * ring_rows_; ++slot)
      slots_[slot] = ring_ + slot % ring_rows_ * ring_step_;
    // Whole vectors reach past a row's end, and what lay there may be subnormal, which is slow.
    if constexpr (std::is_floating_point_v<Middle>) {
      for (int64_t slot = 0; slot < ring_rows_; ++slot)
        std::fill(slots_[slot] + strip_at(0).size() * channels_, slots_[slot] + ring_step_, 0);
    }
  }

  void run() {
    for (int64_t plane = pass_.job.planes.begin; plane < pass_.job.planes.end; ++plane) {
      for (int64_t left = 0; left < pass_.x->size(); left += strip_columns_)
        run_strip(plane, strip_at(left));
    }
  }

 private:
  int64_t choose_strip_columns() const {
    const int64_t width = pass_.x->size();
    const bool transposes_words = sizeof(Middle) > 1 && 2 * steady_outputs(*pass_.x).size() < width;
    const int64_t sources = transposes_words ? 2 * kRows * pass_.x->needs({0, width}).size() : 0;
    const int64_t bytes = (ring_rows_ * width + sources) * channels_ * sizeof(Middle);
    return round_up(divide_up(width, divide_up(bytes, kCacheBytes)), kLeastStripColumns);
  }

  Range strip_at(int64_t left) const {
    return {left, std::min<int64_t>(left + strip_columns_, pass_.x->size())};
  }

  int64_t most_sources() const {
    int64_t most = 0;
    for (int64_t left = 0; left < pass_.x->size(); left += strip_columns_) {
      most = std::max(most, pass_.x->needs(strip_at(left)).size());
    }
    return most;
  }

  void run_strip(int64_t plane, const Range& columns) {
    const Job& job = pass_.job;
    const int64_t last_source = pass_.y->needs(job.rows).end - 1;
    const int64_t count = columns.size() * channels_;
    int64_t next_source = 0;
    for (int64_t y = job.rows.begin; y < job.rows.end; ++y) {
      const Taps taps = pass_.y->taps[y];
      for (next_source = std::max<int64_t>(next_source, taps.first); next_source < taps.end();
           next_source += kRows) {
        int64_t ys[kRows];
        for (int row = 0; row < kRows; ++row) ys[row] = std::min(next_source + row, last_source);
        passes_.along_x(plane, ys, columns, slots_ + next_source % ring_rows_);
      }
      auto* to = static_cast<Sample*>(begin_packed_write(job.output, plane, y, columns, spare_));
      passes_.along_y(y, slots_ + taps.first % ring_rows_, count, to);
      if (pass_.premultiplied) unpremultiply_row(to, count, channels_);
      end_packed_write(job.output, plane, y, columns, to);
    }
  }

  const PlanePass& pass_;
  int channels_;
  int64_t ring_rows_;
  int64_t strip_columns_;
  int64_t ring_step_;
  Scratch scratch_;
  Middle* ring_;
  Middle** slots_;
  Sample* spare_;
  Passes passes_;
};

}  // namespace

void filter_planes(Queue& queue, const PlanePass& pass) {
  with_sample_type(pass.job.input.type, [&]<class T>(T) HWY_ATTR {
    if constexpr (sizeof(T) == 1) {
      with_channels(pass.job.input.channels, [&](auto channels) HWY_ATTR {
        StripFilter<BytePasses<channels()>>(queue, pass).run();
      });
    } else {
      StripFilter<WordPasses<T>>(queue, pass).run();
    }
  });
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(filter_planes);

void filter_cpu(Queue& queue, std::span<const Task> tasks) {
  constexpr int64_t kVolumeScratchBytes = 4 << 20;
  const auto run_pass = [&](const PlanePass& pass) {
    if (only_picks_samples(pass)) return pick_samples(queue, pass);
    TWINBIT_FOR_TARGET(filter_planes, queue)(queue, pass);
  };
  filter_in_batches(queue, tasks, kVolumeScratchBytes, run_pass, [] {});
}

}  // namespace twinbit::detail
#endif
