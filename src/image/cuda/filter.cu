// Separable filters on CUDA. Bytes go to the tensor cores. This kernel takes the other types, and
// bytes that shrink too much for those.
//
// A block makes a tile of 32 x 32 pixels. It filters the tile's input rows along x into shared
// memory, a round of them at a time, and each output adds its taps of that round. So every sum goes
// in the definition's order, and a filter may have any length.
#include "core/device_table.h"
#include "image/cuda/filter_tensor.cuh"
#include "image/paths.h"

namespace twinbit::detail {
namespace {

constexpr int kWarps = 8;
constexpr int kRowsPerWarp = 4;
constexpr int kTileRows = kWarps * kRowsPerWarp;
constexpr int64_t kVolumeScratchBytes = 32 << 20;

struct AxisTable {
  const Taps* taps;
  const int32_t* weights;

  template <class T>
  __device__ Weight<T> weight(const Taps& of, int tap) const {
    return __ldg(reinterpret_cast<const Weight<T>*>(weights) + of.weights + tap);
  }
};

struct FilterWork {
  Job job;
  AxisTable x;
  AxisTable y;
  unsigned tile_columns;
  unsigned tile_rows;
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
  WeightedSum<T> sums[kRowsPerWarp][Channels];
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
                          const Round<T, Channels>& middle, WeightedSum<T> (&sums)[Channels]) {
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
  const int top = job.rows.begin + block / work.tile_columns % work.tile_rows * kTileRows;
  const int bottom = min(top + kTileRows, static_cast<int>(job.rows.end));
  const int plane = job.planes.begin + block / work.tile_columns / work.tile_rows;
  // Rows are dealt out in turn, so that all warps have taps in each round.
  const auto y_of = [&](int row) -> int { return top + row * kWarps + threadIdx.x / kWarp; };

  const Taps along_x = work.x.taps[min(x, job.output.width - 1)];
  const int end = work.y.taps[bottom - 1].end();
  WeightedSum<T> sums[kRowsPerWarp][Channels];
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

struct DeviceAxis {
  DeviceTable<Taps> taps;
  DeviceTable<int32_t> weights;

  int64_t bytes() const { return taps.bytes() + weights.bytes(); }
};

class FilterLaunches {
 public:
  explicit FilterLaunches(Queue& queue) : queue_(queue), tensor_(queue), plain_(queue) {}

  void add(const PlanePass& pass) {
    const Job& job = pass.job;
    if (job.input.type == Type::uint8 && add_tensor_pass(queue_, tensor_, pass)) return;
    const int64_t columns = divide_up(job.output.width, kWarp);
    const int64_t rows = divide_up(job.rows.size(), kTileRows);
    const FilterWork work{job,
                          table_of(*pass.x),
                          table_of(*pass.y),
                          static_cast<unsigned>(columns),
                          static_cast<unsigned>(rows),
                          pass.premultiplied};
    with_sample_type(job.input.type, [&]<class T>(T) {
      with_channels(job.input.channels, [&]<int Channels>(std::integral_constant<int, Channels>) {
        plain_.add(filter_pixels<T, Channels>, work, columns * rows * job.planes.size(),
                   kWarps * kWarp);
      });
    });
  }

  void run() {
    tensor_.run();
    plain_.run();
  }

 private:
  AxisTable table_of(const FilterAxis& axis) {
    const auto table = queue_.tables().get<DeviceAxis>(
        {axis.id}, [&] { return DeviceAxis{{queue_, axis.taps}, {queue_, axis.weights}}; });
    return {table->taps.use(queue_), table->weights.use(queue_)};
  }

  Queue& queue_;
  Launches<TensorWork> tensor_;
  Launches<FilterWork> plain_;
};

}  // namespace

void filter_cuda(Queue& queue, std::span<const Task> tasks) {
  FilterLaunches launches(queue);
  filter_in_batches(
      queue, tasks, kVolumeScratchBytes, [&](const PlanePass& pass) { launches.add(pass); },
      [&] { launches.run(); });
}

}  // namespace twinbit::detail
