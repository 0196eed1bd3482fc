// The integer box blur's main kernel. Its cost does not depend on the radius.
//
// A block keeps the running totals of its column sums along the row, so that a window is the
// difference of two. For a step to the next row, each thread takes its run of the leaving row from
// that of the entering row, and a scan over the block adds this to the totals. The sums are exact,
// or wrap in a way that the difference undoes, so this gives the definition's bits.
#pragma once

#include "image/cuda/box_starts.cuh"
#include "image/cuda/dividers.cuh"

namespace twinbit::detail {

/// The sum of `value` over this lane and the lanes before it.
template <class Sum>
__device__ Sum scan_lanes(Sum value) {
#pragma unroll
  for (int reach = 1; reach < kWarp; reach *= 2) {
    if constexpr (sizeof(Sum) == 4) {
      // The shuffle itself tells which lanes have an earlier one, which saves a compare and a
      // select.
      asm volatile(
          "{ .reg .u32 earlier; .reg .pred exists; shfl.sync.up.b32 earlier|exists, %0, %1, 0, -1; "
          "@exists add.u32 %0, %0, earlier; }"
          : "+r"(value)
          : "r"(reach));
    } else {
      const Sum earlier = __shfl_up_sync(kAllLanes, value, reach);
      if (threadIdx.x % kWarp >= reach) value += earlier;
    }
  }
  return value;
}

template <class Sum>
__device__ Sum sum_lanes(Sum value) {
#if __CUDA_ARCH__ >= 800
  if (sizeof(Sum) == 4) return __reduce_add_sync(kAllLanes, static_cast<uint32_t>(value));
#endif
  return __shfl_sync(kAllLanes, scan_lanes(value), kWarp - 1);
}

/// All types are unsigned.
template <class Input, class Output, int Channels, bool Weighted, class Sum>
class BoxBlock {
 public:
  static constexpr int kPixels =
      Channels * sizeof(Sum) <= 12 && Channels * sizeof(Input) <= 4 ? 16 : 8;
  static constexpr int kSamples = kPixels * Channels;
  /// As many as leave each the registers that its run needs.
  static constexpr int kMostThreads = kSamples * sizeof(Sum) > 192  ? 256
                                      : kSamples * sizeof(Sum) > 64 ? 512
                                                                    : 768;

 private:
  using Terms = BoxTerms<Input, Channels, Weighted, Sum, kPixels>;
  using Run = typename Terms::Run;
  using Result = PixelRun<Output, Channels, kPixels>;
  // A run's totals and one word more, so that neighbouring threads meet different banks.
  static constexpr int kPitch = kSamples + 1;

 public:
  static constexpr int kSharedBytesPerWarp =
      kWarp * (sizeof(Result) + kPitch * sizeof(Sum)) + Channels * sizeof(Sum);
  /// A run of zeros before the totals, and a run of the last total after them.
  static constexpr int kSharedBytesPerBlock = 2 * kPitch * sizeof(Sum);

  __device__ BoxBlock(const BoxWork& work, unsigned block, uint32_t* shared)
      : work_(work),
        box_(work.pass.box),
        strip_(block / work.tiles % (2 * work.starts)),
        plane_(work.pass.job.planes.begin + block / work.tiles / (2 * work.starts)),
        staged_(shared + threadIdx.x / kWarp * kWarp * Result::kWords),
        totals_(reinterpret_cast<Sum*>(shared + blockDim.x * Result::kWords) + kPitch) {
    const int tile_x = block % work.tiles * work.tile_runs * kPixels;
    block_x_ = max(tile_x - work.margin_runs * kPixels, 0);
    const int warp_x = block_x_ + threadIdx.x / kWarp * kWarp * kPixels;
    left_ = max(warp_x, tile_x);
    right_ = min(min(warp_x + kWarp * kPixels, tile_x + work.tile_runs * kPixels), box_.x.size);
    staged_ += (left_ - warp_x) / kPixels * Result::kWords;
    for (int sample = threadIdx.x; sample < kPitch; sample += blockDim.x)
      totals_[sample - kPitch] = 0;
  }

  __device__ void run() {
    const Job& job = work_.pass.job;
    const BoxAxis along_y = box_.y;
    const int start = work_.start_row(strip_ / 2);
    const int step = strip_ % 2 == 0 ? -1 : 1;
    const int rows = step > 0
                         ? min(work_.strip_rows, static_cast<int>(job.rows.end) - start)
                         : start - static_cast<int>(job.rows.begin) - strip_ * work_.strip_rows;
    if (rows <= 0) return;
    const typename Terms::Reader reader(job.input, plane_, own_x());
    const StagedWriter<Output, Channels, kWarp, kPixels> writer(job.output, plane_, left_,
                                                                right_ - left_);
    int y = step > 0 ? start : start - 1;
    Run changes[2];
    reader.read({along_y.source(y + step * along_y.radius), -1}, changes);
    begin_sums(reader, start);
    for (int rows_left = rows - 1; rows_left >= 0; --rows_left, y += step) {
      Sum run_totals[kSamples];
      subtract(changes[0], changes[1], run_totals);
      if (rows_left > 0)
        reader.read({along_y.source(y + step * (along_y.radius + 1)),
                     along_y.source(y - step * along_y.radius)},
                    changes);
      add_to_totals<false>(run_totals);
      if (left_ >= right_) continue;
      stage_row(y);
      writer.write(y, staged_);
    }
  }

 private:
  __device__ int own_x() const { return block_x_ + threadIdx.x * kPixels; }

  __device__ void begin_sums(const typename Terms::Reader& reader, int start) const {
    Sum run_totals[kSamples] = {};
    if (work_.start_sums == nullptr) {
      Terms::template add_rows<1, 24>(work_.pass, reader, start - box_.y.radius,
                                      start + box_.y.radius, run_totals);
    } else if (own_x() < box_.x.size) {
      const int64_t row = (plane_ - work_.pass.job.planes.begin) * work_.starts + strip_ / 2;
      PixelRun<uint32_t, 1, sizeof run_totals / 4> words;
      words.load(static_cast<const Sum*>(work_.start_sums) + row * work_.start_pitch +
                 own_x() * Channels);
      std::memcpy(run_totals, words.words, sizeof run_totals);
    }
#pragma unroll
    for (int sample = Channels; sample < kSamples; ++sample)
      run_totals[sample] += run_totals[sample - Channels];
    add_to_totals<true>(run_totals);
  }

  __device__ void subtract(const Run& entering, const Run& leaving,
                           Sum (&run_totals)[kSamples]) const {
    const uint32_t sign = work_.pass.input_sign;
    Sum changes[Channels] = {};
#pragma unroll
    for (int sample = 0; sample < kSamples; ++sample) {
      Sum& change = changes[sample % Channels];
      Terms::template add<1>(entering, sample, sign, change);
      Terms::template add<-1>(leaving, sample, sign, change);
      run_totals[sample] = change;
    }
  }

  // Each pixel's total gains the running total of the whole row up to it. `First` starts from 0.
  template <bool First>
  __device__ void add_to_totals(const Sum (&run_totals)[kSamples]) const {
    const int lane = threadIdx.x % kWarp;
    const int warp = threadIdx.x / kWarp;
    Sum* warp_totals = totals_ + (blockDim.x + 1) * kPitch;
    const Sum* own = run_totals + kSamples - Channels;
    Sum before[Channels];
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel) {
      const Sum total = scan_lanes(own[channel]);
      if (lane == kWarp - 1) warp_totals[warp * Channels + channel] = total;
      before[channel] = total - own[channel];
    }
    __syncthreads();
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel)
      before[channel] += sum_lanes(lane < warp ? warp_totals[lane * Channels + channel] : 0);
#pragma unroll
    for (int sample = 0; sample < kSamples; ++sample) {
      Sum& total = totals_[threadIdx.x * kPitch + sample];
      total = (First ? 0 : total) + before[sample % Channels] + run_totals[sample];
    }
    if (threadIdx.x >= blockDim.x - kWarp) {
#pragma unroll
      for (int channel = 0; channel < Channels; ++channel) {
        const Sum last = __shfl_sync(kAllLanes, before[channel] + own[channel], kWarp - 1);
        Sum* after = totals_ + blockDim.x * kPitch + lane * Channels + channel;
        if (lane < kPixels) *after = (First ? 0 : *after) + last;
      }
    }
    __syncthreads();
  }

  // Rounds down for negative pixels too.
  static __device__ int run_of(int pixel) { return pixel >> (kPixels == 8 ? 3 : 4); }

  // The totals of a run's worth of pixels from any on, which lie in two runs. Beyond the block they
  // stay as at its ends, which is right for the image's own ends.
  class TotalsFrom {
   public:
    __device__ TotalsFrom(const Sum* totals, int first)
        : totals_(totals), split_(kPixels - (first & (kPixels - 1))) {
      const auto run_at = [&](int run) {
        return min(max(run, -1), static_cast<int>(blockDim.x)) * kPitch;
      };
      front_ = (run_at(run_of(first)) + (kPixels - split_) * Channels) * sizeof(Sum);
      back_ = (run_at(run_of(first) + 1) - split_ * Channels) * sizeof(Sum);
      asm("" : "+r"(front_), "+r"(back_));  // Or the compiler works them out again for each pixel.
    }

    __device__ const Sum* operator[](int pixel) const {
      return reinterpret_cast<const Sum*>(reinterpret_cast<const char*>(totals_) +
                                          (pixel < split_ ? front_ : back_)) +
             pixel * Channels;
    }

   private:
    const Sum* totals_;
    int split_;
    int front_;  // In bytes.
    int back_;
  };

  __device__ uint32_t output_sign() const {
    return sizeof(Output) == 1 ? 0 : work_.pass.output_sign;
  }

  // What is added to a sum of `count` samples, to make it unsigned and to round it.
  __device__ Sum lift(Sum count) const {
    return count * output_sign() + (count / 2 & (box_.round_to_nearest ? ~Sum{0} : 0));
  }

  template <class Divide>
  __device__ void average(const Sum (&sums)[Channels], Sum lifted, const Divide& divide,
                          uint32_t (&samples)[Channels]) const {
    constexpr int kColors = Weighted ? Channels - 1 : 0;
#pragma unroll
    for (int channel = kColors; channel < Channels; ++channel)
      samples[channel] = divide(sums[channel] + lifted) ^ output_sign();
    if constexpr (Weighted) {
      const Sum alpha = max(sums[kColors], Sum{1});
      const Divider<Sum> by_alpha(alpha);
#pragma unroll
      for (int channel = 0; channel < kColors; ++channel)
        samples[channel] = by_alpha(sums[channel] + lift(alpha));
    }
  }

  // This thread's run, as if there were zeros outside the image. `average_of(pixel, sums, samples)`
  // does the division.
  template <class Average>
  __device__ void stage_run(const Average& average_of) const {
    const TotalsFrom lasts(totals_, threadIdx.x * kPixels + box_.x.radius);
    const TotalsFrom befores(totals_, threadIdx.x * kPixels - box_.x.radius - 1);
    Result result;
#pragma unroll
    for (int pixel = 0; pixel < kPixels; ++pixel) {
      Sum sums[Channels];
      uint32_t samples[Channels];
#pragma unroll
      for (int channel = 0; channel < Channels; ++channel)
        sums[channel] = lasts[pixel][channel] - befores[pixel][channel];
      average_of(pixel, sums, samples);
#pragma unroll
      for (int channel = 0; channel < Channels; ++channel)
        result.set(pixel * Channels + channel, samples[channel]);
    }
    result.store(staged_ + (own_x() - left_) / kPixels * Result::kWords);
  }

  // A pixel whose window passes an end of the row.
  __device__ void stage_edge_pixel(const BoxAxis& along_x, int x, Sum rows) const {
    const int last = along_x.size - 1;
    const auto total = [&](int pixel, int channel) {
      return totals_[(pixel - block_x_) * Channels + run_of(pixel - block_x_) + channel];
    };
    const int hanging_left = along_x.radius - x;
    const int hanging_right = x + along_x.radius - last;
    Sum sums[Channels];
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel) {
      sums[channel] = total(min(x + along_x.radius, last), channel) -
                      total(max(x - along_x.radius - 1, -1), channel);
    }
    if (along_x.border == Border::replicate) {
#pragma unroll
      for (int channel = 0; channel < Channels; ++channel) {
        if (hanging_left > 0) sums[channel] += hanging_left * total(0, channel);
        if (hanging_right > 0)
          sums[channel] += hanging_right * (total(last, channel) - total(last - 1, channel));
      }
    }
    const Sum count = rows * along_x.count(x);
    uint32_t samples[Channels];
    average(sums, lift(count), Divider<Sum>(count), samples);
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel)
      reinterpret_cast<Output*>(staged_)[(x - left_) * Channels + channel] = samples[channel];
  }

  // Runs go first. Then the warp shares out the edge pixels that they got wrong.
  __device__ void stage_row(int y) const {
    const BoxAxis along_x = box_.x;
    const Sum rows = static_cast<Sum>(box_.y.count(y)) * box_.z.count(plane_);
    const Sum whole_count = rows * along_x.span();
    const bool is_small =
        sizeof(Sum) == 4 && whole_count <= SmallDivider::kLimit >> 8 * sizeof(Output);
    const bool has_run = own_x() >= left_ && own_x() < right_;
    if (has_run && is_small) {
      const SmallDivider divider(whole_count);
      const Sum lifted = lift(whole_count);
      stage_run(
          [&](int, const auto& sums, auto& samples) { average(sums, lifted, divider, samples); });
    } else if (has_run) {
      // Under the other borders, ends that no window reaches give the whole count.
      const int slack = along_x.border == Border::valid ? 0 : along_x.radius;
      const int room_left = own_x() + slack;
      const int room_right = along_x.size - 1 - own_x() + slack;
      stage_run([&](int pixel, const auto& sums, auto& samples) {
        const Sum count = rows * (min(room_left + pixel, along_x.radius) +
                                  min(room_right - pixel, along_x.radius) + 1);
        average(sums, lift(count), Divider<Sum>(count), samples);
      });
    }
    __syncwarp();
    if (along_x.border == Border::zero || (along_x.border == Border::valid && !is_small)) return;
    const int whole_left = min(max(left_, along_x.radius), right_);
    const int whole = max(min(right_, along_x.size - along_x.radius) - whole_left, 0);
#pragma unroll 1
    for (int x = left_ + threadIdx.x % kWarp; x < right_ - whole; x += kWarp)
      stage_edge_pixel(along_x, x < whole_left ? x : x + whole, rows);
    __syncwarp();
  }

  const BoxWork& work_;
  const Box& box_;
  int strip_;
  int plane_;
  uint32_t* staged_;  // This warp's pixels, from `left_`.
  Sum* totals_;
  int block_x_;
  int left_;  // The pixels that this warp writes.
  int right_;
};

template <class Block>
__global__ void __launch_bounds__(Block::kMostThreads)
    slide_box(const __grid_constant__ Works<BoxWork> works) {
  extern __shared__ __align__(16) uint32_t shared[];
  const auto [work, block] = find_work(works);
  Block(work, block, shared).run();
}

template <class Input, class Output, int Channels, bool Weighted, class Sum>
BoxKernels box_kernels() {
  using Block = BoxBlock<Input, Output, Channels, Weighted, Sum>;
  constexpr int kStartPixels = Channels * sizeof(Sum) <= 12 ? 8 : 4;
  using StartTerms = BoxTerms<Input, Channels, Weighted, Sum, kStartPixels>;
  return {.slide = slide_box<Block>,
          .sum_starts = sum_box_starts<StartTerms, Sum, kStartPixels>,
          .sum_bytes = sizeof(Sum),
          .run_pixels = Block::kPixels,
          .most_threads = Block::kMostThreads,
          .shared_bytes_per_warp = Block::kSharedBytesPerWarp,
          .shared_bytes_per_block = Block::kSharedBytesPerBlock,
          .start_columns = kStartRuns * StartTerms::kSamples};
}

}  // namespace twinbit::detail
