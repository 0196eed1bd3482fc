// Separable filters on CUDA. Bytes go to the tensor cores, and long filters go by lines. These
// kernels take the rest.
//
// A block makes a tile of up to 32 x 32 pixels. It filters the tile's input rows along x into
// shared memory, a round of them at a time, and each output adds its taps of that round. So every
// sum goes in the definition's order, and a filter may have any length.
#include "image/cuda/axis_table.cuh"
#include "image/cuda/filter_lines.cuh"
#include "image/cuda/filter_tensor.cuh"
#include "image/cuda/narrow_sum.cuh"
#include "image/paths.h"

namespace twinbit::detail {
namespace {

constexpr int kWarps = 8;
constexpr int kRowsPerWarp = 4;
constexpr int kTileRows = kWarps * kRowsPerWarp;
constexpr int kColumnSamples = 8 * kWarp;
constexpr int64_t kVolumeScratchBytes = 32 << 20;
// Where lines begin to pay, as measured on an H100.
constexpr int kLeastStepOfLines = 16;
constexpr int kLeastTapsAlongY = 32;
constexpr int kFewPlanes = 4;

struct FilterWork {
  Job job;
  AxisTable x;
  AxisTable y;
  unsigned tile_columns;
  unsigned tile_rows;
  int tile_height;
  bool premultiplied;
};

// Rows between the passes, by row, channel and column.
template <class T, int Channels>
using Round = Weight<T>[kTileRows][Channels][kWarp];

template <class T, int Channels>
__device__ void filter_rows(const FilterWork& work, int plane, const Taps& taps, const Range& round,
                            Round<T, Channels>& middle) {
  const int first = threadIdx.x / kWarp * kRowsPerWarp;
  if (first >= round.size()) return;
  const Raster& input = work.job.input;
  const int64_t pixel_step = input.pixel_step;
  const int64_t channel_step = input.channel_step;
  const bool premultiplied = Channels % 2 == 0 && work.premultiplied;
  const std::byte* rows[kRowsPerWarp];
#pragma unroll
  for (int row = 0; row < kRowsPerWarp; ++row)
    rows[row] =
        input.row(plane, min(round.begin + first + row, round.end - 1)) + taps.first * pixel_step;
  NarrowSum<T> sums[kRowsPerWarp][Channels];
#pragma unroll 2
  for (int tap = 0; tap < taps.count; ++tap) {
    const Weight<T> weight = work.x.weight<T>(taps, tap);
#pragma unroll
    for (int row = 0; row < kRowsPerWarp; ++row) {
      T pixel[Channels];
#pragma unroll
      for (int channel = Channels - 1; channel >= 0; --channel) {
        pixel[channel] =
            settle(__ldg(reinterpret_cast<const T*>(rows[row] + channel * channel_step)));
        if (premultiplied && channel < Channels - 1)
          pixel[channel] = premultiply(pixel[channel], pixel[Channels - 1]);
        sums[row][channel].add(weight, pixel[channel]);
      }
      rows[row] += pixel_step;
    }
  }
#pragma unroll
  for (int row = 0; row < kRowsPerWarp; ++row) {
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel)
      middle[first + row][channel][threadIdx.x % kWarp] = sums[row][channel].result();
  }
}

template <class T, int Channels>
__device__ void add_round(const FilterWork& work, int y, const Range& round,
                          const Round<T, Channels>& middle, NarrowSum<T> (&sums)[Channels]) {
  const Taps taps = work.y.taps[y];
  const auto first = static_cast<int>(round.begin);
  const int end = min(taps.end(), static_cast<int>(round.end));
#pragma unroll 2
  for (int row = max(taps.first, first); row < end; ++row) {
    const Weight<T> weight = work.y.weight<T>(taps, row - taps.first);
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel)
      sums[channel].add(weight, static_cast<T>(middle[row - first][channel][threadIdx.x % kWarp]));
  }
}

template <class T, int Channels>
__global__ void __launch_bounds__(kWarps* kWarp)
    filter_pixels(const __grid_constant__ Works<FilterWork> works) {
  __shared__ Round<T, Channels> middle;
  const auto [work, block] = find_work(works);
  const Job& job = work.job;
  const int x = block % work.tile_columns * kWarp + threadIdx.x % kWarp;
  const int top = job.rows.begin + block / work.tile_columns % work.tile_rows * work.tile_height;
  const int bottom = min(top + work.tile_height, static_cast<int>(job.rows.end));
  const int plane = job.planes.begin + block / work.tile_columns / work.tile_rows;
  // Rows are dealt out in turn, so that all warps have taps in each round.
  const auto y_of = [&](int row) -> int { return top + row * kWarps + threadIdx.x / kWarp; };

  const Taps along_x = work.x.taps[min(x, job.output.width - 1)];
  const int end = work.y.taps[bottom - 1].end();
  NarrowSum<T> sums[kRowsPerWarp][Channels];
  for (int first = work.y.taps[top].first; first < end; first += kTileRows) {
    const Range round{first, min(first + kTileRows, end)};
    filter_rows<T, Channels>(work, plane, along_x, round, middle);
    __syncthreads();
#pragma unroll
    for (int row = 0; row < kRowsPerWarp; ++row) {
      if (y_of(row) < bottom) add_round<T, Channels>(work, y_of(row), round, middle, sums[row]);
    }
    __syncthreads();
  }
#pragma unroll
  for (int row = 0; row < kRowsPerWarp; ++row) {
    if (x >= job.output.width || y_of(row) >= bottom) break;
#pragma unroll
    for (int channel = 0; channel < Channels; ++channel) {
      const bool is_weighted = Channels % 2 == 0 && work.premultiplied && channel < Channels - 1;
      const T sample = sums[row][channel].result();
      job.output.at<T>(plane, y_of(row), x, channel) =
          is_weighted ? unpremultiply(sample, sums[row][Channels - 1].result()) : sample;
    }
  }
}

// Along y alone, as across a volume's planes, nothing need wait in shared memory. A warp makes a
// piece of a row, and the cache shares the inputs between a block's rows.
template <class T>
__global__ void __launch_bounds__(kWarps* kWarp)
    filter_columns(const __grid_constant__ Works<FilterWork> works) {
  const auto [work, block] = find_work(works);
  const Job& job = work.job;
  const int y =
      job.rows.begin + block / work.tile_columns % work.tile_rows * kWarps + threadIdx.x / kWarp;
  if (y >= job.rows.end) return;
  const int plane = job.planes.begin + block / work.tile_columns / work.tile_rows;
  const int64_t first = int64_t{block % work.tile_columns} * kColumnSamples + threadIdx.x % kWarp;
  const int64_t left = int64_t{job.output.width} * job.output.channels - first;
  const Taps taps = work.y.taps[y];
  const std::byte* row = job.input.row(plane, taps.first) + first * sizeof(T);
  const int64_t row_step = job.input.row_step;
  NarrowSum<T> sums[kColumnSamples / kWarp];
#pragma unroll 2
  for (int tap = 0; tap < taps.count; ++tap, row += row_step) {
    const Weight<T> weight = work.y.weight<T>(taps, tap);
#pragma unroll
    for (int at = 0; at < kColumnSamples; at += kWarp) {
      if (at < left)
        sums[at / kWarp].add(weight, settle(__ldg(reinterpret_cast<const T*>(row) + at)));
    }
  }
  T* results = reinterpret_cast<T*>(job.output.row(plane, y)) + first;
#pragma unroll
  for (int at = 0; at < kColumnSamples; at += kWarp) {
    if (at < left) results[at] = sums[at / kWarp].result();
  }
}

// A lower tile may spare a round for the last few of its input rows.
int tile_height_for(const FilterAxis& y) {
  const int64_t inputs = y.needs({0, y.size()}).size();
  const auto rounds_of = [&](int height) {
    return divide_up(divide_up((height - 1) * inputs, y.size()) + y.max_taps, kTileRows);
  };
  int best = kTileRows;
  for (int height = kTileRows - 1; height >= kTileRows * 3 / 4; --height) {
    if (rounds_of(height) * best < rounds_of(best) * height) best = height;
  }
  return best;
}

bool is_along_y(const PlanePass& pass) {
  return pass.x->is_identity && !pass.premultiplied && pass.job.input.packed_rows &&
         pass.job.output.packed_rows;
}

class FilterLaunches {
 public:
  FilterLaunches(Queue& queue, bool is_batch)
      : queue_(queue), is_batch_(is_batch), tensor_(queue), plain_(queue) {}

  void add(const PlanePass& pass) {
    const Job& job = pass.job;
    // The tensor cores' tiles are the quickest, until a strong shrink leaves too few of them.
    const bool has_few_tiles = !is_batch_ && job.planes.size() <= kFewPlanes &&
                               std::max(step_of(*pass.x), step_of(*pass.y)) >= kLeastStepOfLines;
    if (job.input.type == Type::uint8 && !has_few_tiles && add_tensor_pass(queue_, tensor_, pass))
      return;
    if (pays_by_lines(pass, is_along_y(pass) ? kLeastTapsAlongY : kLeastTapsOfLines, is_batch_)) {
      filter_by_lines(queue_, pass,
                      [&](const LinePass& lines) { launch_line_pass(queue_, lines); });
    } else {
      add_plain(pass);
    }
  }

  void run() {
    tensor_.run();
    plain_.run();
  }

 private:
  void add_plain(const PlanePass& pass) {
    const Job& job = pass.job;
    const bool by_columns = is_along_y(pass);
    const int64_t columns =
        by_columns ? divide_up(int64_t{job.output.width} * job.output.channels, kColumnSamples)
                   : divide_up(job.output.width, kWarp);
    const int height = by_columns ? kWarps : tile_height_for(*pass.y);
    const int64_t rows = divide_up(job.rows.size(), height);
    const FilterWork work{job,
                          table_of(queue_, *pass.x),
                          table_of(queue_, *pass.y),
                          static_cast<unsigned>(columns),
                          static_cast<unsigned>(rows),
                          height,
                          pass.premultiplied};
    with_sample_type(job.input.type, [&]<class T>(T) {
      with_channels(job.input.channels, [&]<int Channels>(std::integral_constant<int, Channels>) {
        plain_.add(by_columns ? filter_columns<T> : filter_pixels<T, Channels>, work,
                   columns * rows * job.planes.size(), kWarps * kWarp);
      });
    });
  }

  Queue& queue_;
  bool is_batch_;
  Launches<TensorWork> tensor_;
  Launches<FilterWork> plain_;
};

}  // namespace

void filter_cuda(Queue& queue, std::span<const Task> tasks) {
  FilterLaunches launches(queue, tasks.size() > 1);
  filter_in_batches(
      queue, tasks, kVolumeScratchBytes, [&](const PlanePass& pass) { launches.add(pass); },
      [&] { launches.run(); });
}

}  // namespace twinbit::detail
