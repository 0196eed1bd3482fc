// Box blur of floats on the CPU. A strip of columns runs down the image, and a band of such rows
// through a volume's planes, so that the rows which the sums keep stay in the cache.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/cpu/float_box.cc"
#include <hwy/foreach_target.h>

#include "backends/cpu/dispatch.h"
#include "image/cpu/alpha-inl.h"
#include "image/cpu/packed_rows.h"
#include "image/cpu/window_sums-inl.h"
#include "image/paths.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

constexpr int64_t kStripSamples = 1024;
constexpr int64_t kCacheSamples = 128 << 10;
// Very long windows sum their margins again and again, to keep no more rows than this: first in
// narrower strips, and in a volume then in shallower bands.
constexpr int64_t kMostSamplesForStrips = 8 << 20;
constexpr int64_t kMostSamplesForBands = 64 << 20;

struct Strips {
  Strips(const Box& box, const Job& job) : band_rows(job.rows.size()) {
    const int channels = job.input.channels;
    const int64_t wanted = std::min<int64_t>(
        std::max<int64_t>(kStripSamples / channels, 4 * reach_of(box.x)), box.x.size);
    int64_t kept_rows = ColumnWindows::rows_kept(box.y);
    if (box.z.radius > 0) {
      const int64_t planes = ColumnWindows::rows_kept(box.z);
      const int64_t fitting = kCacheSamples / (planes * wanted * channels);
      band_rows = std::min({band_rows, std::max<int64_t>(fitting, 8 * reach_of(box.y) + 1),
                            kMostSamplesForBands / (planes * kSumStep)});
      kept_rows += planes * band_rows;
    }
    const int64_t least = divide_up(kSumStep, channels);
    const int64_t widest =
        std::min(wanted, std::max(kMostSamplesForStrips / (kept_rows * channels), least));
    columns = round_up(divide_up(box.x.size, divide_up(box.x.size, widest)), kWords);
    // An odd number of cache lines spreads a ring's long rows over the cache's sets.
    row_step = round_up(columns * channels, kSumStep);
    if (row_step > 2 * kSumStep) row_step = round_up(row_step, 32) + 16;
  }

  int64_t band_rows;
  int64_t columns;
  int64_t row_step;
};

// NaNs may stay as they are, as the means are settled.
HWY_INLINE void scale_row(const float* samples, float* terms, int64_t count) {
  const auto scale = [](Vec<float> values) HWY_ATTR {
    const auto is_tiny = hn::Abs(values) < splat(std::bit_cast<float>(kLeastFloatBits));
    return hn::IfThenZeroElse(is_tiny, values) * splat(kTermScale);
  };
  if (count < kSumStep) {
    return map_row<kWords>(samples, terms, count, [&](const float* from, float* to) HWY_ATTR {
      store(scale(load(from)), to);
    });
  }
  // The last step overlaps the one before it.
  for (int64_t next = 0; next < count; next += kSumStep) {
    const int64_t at = std::min(next, count - kSumStep);
    SumStep step(samples + at);
#pragma GCC unroll 4
    for (auto& values : step.vectors) values = scale(values);
    step.put(terms + at);
  }
}

// Writes a row's means, and meanwhile fetches the next rows of the input and the output.
struct Means {
  HWY_INLINE void operator()(int64_t at, SumStep sums) const {
    for (int line = 0; line < kSumStep * 4; line += 64) {
      prefetch_far(next_input, at * 4 + line);
      prefetch_far(row, at * 4 + line + row_step);
    }
#pragma GCC unroll 4
    for (int i = 0; i < kStepVectors; ++i) {
      const auto divisors = load(x_counts + at + i * kWords) * splat(across);
      sums.vectors[i] = settle_lanes(sums.vectors[i] / divisors);
    }
    if (at + kSumStep <= count) return sums.put(row + at);
#pragma GCC unroll 4
    for (int i = 0; i < kStepVectors; ++i) {
      const int64_t first = at + i * kWords;
      if (first < count) store_up_to(sums.vectors[i], row + first, count - first);
    }
  }

  float* row;
  int64_t count;
  const float* x_counts;
  float across;  // The divisor's scale is a power of two, so it may come before the last product.
  int64_t row_step;
  const void* next_input;
};

class FloatBox {
 public:
  FloatBox(Queue& queue, const Box& box, const Job& job)
      : box_(box),
        job_(job),
        channels_(job.input.channels),
        strips_(box, job),
        scratch_(queue),
        terms_(take_zeros(strips_.columns + 2 * reach_of(box.x))),
        runs_(take_zeros(strips_.columns + 2 * reach_of(box.x))),
        zeros_(take_zeros(strips_.columns)),
        spare_(take_zeros(strips_.columns)),
        sums_(take_zeros(strips_.columns)),
        x_counts_(take_zeros(strips_.columns)),
        along_y_(scratch_, box.y, 1, strips_.row_step),
        along_z_(scratch_, box.z, box.z.radius > 0 ? strips_.band_rows : 0, strips_.row_step) {}

  void run() {
    for (int64_t left = 0; left < box_.x.size; left += strips_.columns) {
      begin_strip({left, std::min<int64_t>(left + strips_.columns, box_.x.size)});
      for (int64_t top = job_.rows.begin; top < job_.rows.end; top += strips_.band_rows) {
        const Range rows{top, std::min(top + strips_.band_rows, job_.rows.end)};
        box_.z.radius > 0 ? blur_volume(rows) : blur_planes(rows);
      }
    }
  }

 private:
  // Whole vectors reach past a row's end, and what lay there may be subnormal, which is slow.
  float* take_zeros(int64_t columns) {
    const int64_t count = columns * channels_ + kSumStep;
    auto* row = scratch_.take<float>(count);
    std::fill_n(row, count, 0);
    return row;
  }

  void begin_strip(const Range& columns) {
    columns_ = columns;
    last_row_ = {-1, -1};
    count_ = columns.size() * channels_;
    for (int64_t x = columns.begin; x < columns.end; ++x)
      std::fill_n(x_counts_ + (x - columns.begin) * channels_, channels_, box_.x.count(x));
  }

  void blur_planes(const Range& rows) {
    for (int64_t plane = job_.planes.begin; plane < job_.planes.end; ++plane) {
      for (int index = 0; index < rows.size() + 2 * reach_of(box_.y); ++index) {
        const int64_t y = rows.begin + index - reach_of(box_.y);
        finish(along_y_, index, 0, sums_along_x(plane, y), plane, y - reach_of(box_.y));
      }
    }
  }

  void blur_volume(const Range& rows) {
    const auto keep = [to = sums_](int64_t at, const SumStep& sums) HWY_ATTR { sums.put(to + at); };
    for (int depth = 0; depth < job_.planes.size() + 2 * reach_of(box_.z); ++depth) {
      const int64_t plane = job_.planes.begin + depth - reach_of(box_.z);
      const auto finish_row = [&](int64_t y, const float* sums) HWY_ATTR {
        finish(along_z_, depth, y - rows.begin, {sums}, plane - reach_of(box_.z), y);
      };
      if (box_.z.source(plane) < 0) {
        for (int64_t y = rows.begin; y < rows.end; ++y) finish_row(y, zeros_);
        continue;
      }
      for (int index = 0; index < rows.size() + 2 * reach_of(box_.y); ++index) {
        const int64_t y = rows.begin + index - reach_of(box_.y);
        along_y_.add(index, 0, sums_along_x(plane, y), count_, keep);
        if (along_y_.ends_window(index)) finish_row(y - reach_of(box_.y), sums_);
      }
    }
  }

  // The row may lie outside, where a border repeats one many times.
  HWY_NOINLINE SummedRow sums_along_x(int plane, int y) {
    const std::pair row{box_.z.source(plane), box_.y.source(y)};
    if (row.first < 0 || row.second < 0) return {zeros_};
    if (std::exchange(last_row_, row) == row) return last_sums_;
    read_terms(row.first, row.second);
    return last_sums_ = sum_along_row(box_.x, channels_, terms_, runs_, count_);
  }

  void read_terms(int64_t plane, int64_t y) {
    const int reach = reach_of(box_.x);
    const Range sources = box_.x.needs(columns_);
    const int64_t count = sources.size() * channels_;
    const auto* samples =
        static_cast<const float*>(read_packed(job_.input, plane, y, sources, runs_));
    next_input_ = job_.input.row(plane, y + 1) + sources.begin * job_.input.pixel_step;
    float* inside = terms_ + (sources.begin - columns_.begin + reach) * channels_;
    if (box_.weighted) {
      widen_row(samples, runs_, count);
      premultiply_words<float>(runs_, count, channels_);
      samples = runs_;
    }
    scale_row(samples, inside, count);
    fill_border(terms_, inside, inside);
    fill_border(inside + count, terms_ + count_ + 2 * reach * channels_,
                inside + count - channels_);
  }

  void fill_border(float* begin, float* end, const float* pixel) const {
    if (box_.x.border != Border::replicate) return std::fill(begin, end, 0);
    for (; begin < end; begin += channels_) {
      for (int channel = 0; channel < channels_; ++channel) begin[channel] = pixel[channel];
    }
  }

  // Gives `terms` to the last axis, and writes the means of row `y` if they end its window.
  void finish(const ColumnWindows& windows, int index, int64_t line, const SummedRow& terms,
              int64_t plane, int64_t y) {
    if (!windows.ends_window(index)) return windows.add(index, line, terms, count_, Means{});
    auto* means = static_cast<float*>(begin_packed_write(job_.output, plane, y, columns_, spare_));
    windows.add(index, line, terms, count_,
                Means{means, count_, x_counts_, divisor_of(1, box_.y.count(y), box_.z.count(plane)),
                      job_.output.row_step, next_input_});
    if (box_.weighted) unpremultiply_row(means, count_, channels_);
    end_packed_write(job_.output, plane, y, columns_, means);
  }

  const Box& box_;
  const Job& job_;
  int channels_;
  Strips strips_;
  Scratch scratch_;
  float* terms_;
  float* runs_;  // Before the sums, it holds a row that had to be packed or premultiplied.
  const float* zeros_;
  float* spare_;
  float* sums_;
  float* x_counts_;
  ColumnWindows along_y_;
  ColumnWindows along_z_;
  Range columns_;
  int64_t count_ = 0;
  const void* next_input_ = nullptr;
  std::pair<int, int> last_row_;
  SummedRow last_sums_{};
};

}  // namespace

void float_box_job(Queue& queue, const Box& box, const Job& job) {
  FloatBox(queue, box, job).run();
}

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace twinbit::detail {

HWY_EXPORT(float_box_job);

void float_box_cpu(Queue& queue, std::span<const Task> tasks) {
  for (const Task& task : tasks)
    TWINBIT_FOR_TARGET(float_box_job, queue)(queue, plan_of<BoxPlan>(task).box, Job(task));
}

}  // namespace twinbit::detail
#endif
