// One pass of a filter along lines: see gpu/line_passes.h.
//
// A block streams its lines through shared memory, a round of inputs at a time. All threads of a
// warp make the same outputs, each on lines of its own, so they share their weights, and one load
// of samples serves a whole run of outputs. Every sum goes in the definition's order.
#include "image/cuda/filter_lines.cuh"

#include "backends/cuda/launch.cuh"
#include "image/cuda/axis_table.cuh"
#include "image/cuda/narrow_sum.cuh"

namespace twinbit::detail {
namespace {

constexpr int kRound = LineCut::kRoundPixels;
// In staging, a thread takes one input of this many threads' lines.
constexpr int kStaged = kRound * kWarp / LineCut::kThreads;
constexpr int kStagers = LineCut::kThreads / kRound;

struct LineWork {
  PixelLines source;
  PixelLines result;
  LineCut cut;
  AxisTable axis;
};

template <class T>
struct alignas(16) Four {
  Weight<T> at[4];
};

template <class T, int Run>
struct Round {
  Four<T> samples[kRound][kWarp + 1];  // The padding spreads a round's inputs over the banks.
  alignas(16) Weight<T> weights[LineCut::kTeams][kRound][Run];
};

// The weight of an input that is not among an output's taps. A float's 0 is never negative.
template <class T>
__device__ Weight<T> no_weight() {
  return std::is_floating_point_v<T> ? -0.f : 0;
}

// Brings a block's inputs and a warp's weights into shared memory, by way of registers, so that the
// next round is on its way while this one is summed.
template <class T, int Channels, int Run>
class Stager {
  static constexpr int kLines = LineCut::lines_of_thread(Channels);
  static constexpr int kWeights = (Run + 1) / 2;

 public:
  __device__ Stager(const LineWork& work, int plane, int first_line, int first_output, int end)
      : work_(work), end_(end) {
    const PixelLines& source = work.source;
#pragma unroll
    for (int i = 0; i < kStaged * kLines; ++i) {
      const int line = first_line + threadIdx.x / kRound + i * kStagers;
      lines_[i] = source.first + plane * source.plane_step +
                  min(line, work.cut.lines - 1) * source.line_step;
    }
#pragma unroll
    for (int i = 0; i < kWeights; ++i)
      taps_[i] = work.axis.taps[min(first_output + member(i), work.cut.end_output - 1)];
  }

  __device__ void fetch(int first) {
    const int input = first + threadIdx.x % kRound;
    const PixelLines& source = work_.source;
    const int64_t along = (min(input, end_ - 1) - source.first_pixel) * source.pixel_step;
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel) {
      const int64_t offset = along + channel * source.channel_step;
#pragma unroll
      for (int i = 0; i < kStaged * kLines; ++i)
        samples_[i][channel] = __ldg(reinterpret_cast<const T*>(lines_[i] + offset));
    }
#pragma unroll
    for (int i = 0; i < kWeights; ++i) {
      const int tap = input - taps_[i].first;
      weights_[i] =
          tap >= 0 && tap < taps_[i].count ? work_.axis.weight<T>(taps_[i], tap) : no_weight<T>();
    }
  }

  __device__ void put(Round<T, Run>& round) const {
    const bool premultiplies = Channels % 2 == 0 && work_.cut.premultiplies != 0;
#pragma unroll
    for (int staged = 0; staged < kStaged; ++staged) {
      Four<T> four{};
#pragma unroll
      for (int i = 0; i < kLines * Channels; ++i) {
        const T(&pixel)[Channels] = samples_[i / Channels * kStaged + staged];
        T sample = settle(pixel[i % Channels]);
        if (premultiplies && i % Channels < Channels - 1)
          sample = premultiply(sample, settle(pixel[Channels - 1]));
        four.at[i] = sample;
      }
      round.samples[threadIdx.x % kRound][threadIdx.x / kRound + staged * kStagers] = four;
    }
#pragma unroll
    for (int i = 0; i < kWeights; ++i) {
      if (member(i) < Run)
        round.weights[threadIdx.x / kWarp][threadIdx.x % kRound][member(i)] = weights_[i];
    }
  }

 private:
  // Each half of a warp stages the weights of half of its run.
  __device__ static int member(int i) { return threadIdx.x % kWarp / kRound * kWeights + i; }

  const LineWork& work_;
  int end_;
  const std::byte* lines_[kStaged * kLines];
  Taps taps_[kWeights];
  T samples_[kStaged * kLines][Channels];
  Weight<T> weights_[kWeights];
};

template <class T, int Channels, int Run>
class RunSums {
  static constexpr int kSamples = LineCut::lines_of_thread(Channels) * Channels;

 public:
  /// An infinite sample must not meet a weight of 0 that the definition does not have, so a float's
  /// inputs that only some of the run take are `IsPartial`.
  template <bool IsPartial>
  __device__ void add(const Round<T, Run>& round, int begin, int end) {
#pragma unroll 2
    for (int input = begin; input < end; ++input) {
      const Four<T> samples = round.samples[input][threadIdx.x % kWarp];
      const Weight<T>(&weights)[Run] = round.weights[threadIdx.x / kWarp][input];
#pragma unroll
      for (int member = 0; member < Run; ++member) {
        const Weight<T> weight = weights[member];
        if (IsPartial && __float_as_int(weight) == __float_as_int(no_weight<T>())) continue;
#pragma unroll
        for (int i = 0; i < kSamples; ++i) sums_[member][i].add(weight, samples.at[i]);
      }
    }
  }

  __device__ void write(const LineWork& work, int plane, int first_line, int first_output) const {
    const PixelLines& result = work.result;
    const bool unpremultiplies = Channels % 2 == 0 && work.cut.unpremultiplies != 0;
    std::byte* pixels = result.first + plane * result.plane_step +
                        (first_output - result.first_pixel) * result.pixel_step;
#pragma unroll
    for (int member = 0; member < Run; ++member, pixels += result.pixel_step) {
      if (first_output + member >= work.cut.end_output) return;
#pragma unroll
      for (int i = 0; i < kSamples; ++i) {
        const int line = first_line + i / Channels * kWarp + threadIdx.x % kWarp;
        const int last = i / Channels * Channels + Channels - 1;
        T sample = sums_[member][i].result();
        if (unpremultiplies && i != last)
          sample = unpremultiply(sample, sums_[member][last].result());
        if (line < work.cut.lines) {
          *reinterpret_cast<T*>(pixels + line * result.line_step +
                                i % Channels * result.channel_step) = sample;
        }
      }
    }
  }

 private:
  NarrowSum<T> sums_[Run][kSamples];
};

template <class T, int Channels, int Run>
__global__ void __launch_bounds__(LineCut::kThreads)
    filter_lines(const __grid_constant__ Works<LineWork> works) {
  __shared__ Round<T, Run> round;
  // There is one job, whose steps can so stay in the constant bank.
  const LineWork& work = works.only.work;
  const LineCut& cut = work.cut;
  const int block_output = cut.first_output + blockIdx.x % cut.output_tiles * LineCut::kTeams * Run;
  const int first_output = block_output + threadIdx.x / kWarp * Run;
  const unsigned line_tile = blockIdx.x / cut.output_tiles;
  const int first_line = line_tile % cut.line_tiles * kWarp * LineCut::lines_of_thread(Channels);
  const int plane = line_tile / cut.line_tiles;
  const auto taps_of = [&](int output) { return work.axis.taps[min(output, cut.end_output - 1)]; };
  const int begin = taps_of(block_output).first;
  const int end = taps_of(block_output + LineCut::kTeams * Run - 1).end();
  const Taps front = taps_of(first_output);
  const Taps back = taps_of(first_output + Run - 1);

  Stager<T, Channels, Run> stager(work, plane, first_line, first_output, end);
  RunSums<T, Channels, Run> sums;
  stager.fetch(begin);
  for (int first = begin; first < end; first += kRound) {
    stager.put(round);
    __syncthreads();
    if (first + kRound < end) stager.fetch(first + kRound);
    const int from = max(front.first - first, 0);
    const int to = min(back.end() - first, kRound);
    if (std::is_floating_point_v<T> && Run > 1 &&
        (first + from < back.first || first + to > front.end())) {
      sums.template add<true>(round, from, to);
    } else {
      sums.template add<false>(round, from, to);
    }
    __syncthreads();
  }
  sums.write(work, plane, first_line, first_output);
}

}  // namespace

void launch_line_pass(Queue& queue, const LinePass& pass) {
  Launches<LineWork> launches(queue);
  const LineWork work{pass.source, pass.result, pass.cut, table_of(queue, *pass.axis)};
  with_sample_type(pass.type, [&]<class T>(T) {
    with_channels(pass.channels, [&]<int Channels>(std::integral_constant<int, Channels>) {
      launches.add(pass.run == 1 ? filter_lines<T, Channels, 1>
                                 : filter_lines<T, Channels, LineCut::kLongRun>,
                   work, pass.groups, LineCut::kThreads);
    });
  });
  launches.run();
}

}  // namespace twinbit::detail
