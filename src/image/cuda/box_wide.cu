// The box blur for windows that are too wide for a block, or whose sums the other kernels lack. The
// method is theirs, but a block keeps its row of sums, and their totals, in global memory.
#include "image/cuda/box.cuh"

namespace twinbit::detail {
namespace {

constexpr int kThreads = 1024;
constexpr int64_t kMostBlocks = 64;

struct WideWork {
  BoxPass pass;
  uint64_t* memory;  ///< Two rows for each block.
  int strip_rows;
  int strips;
  int blocks;
};

__device__ uint64_t sample_of(const Raster& raster, std::byte* row, int x, int channel) {
  switch (raster.type) {
    case Type::uint8:
      return raster.in_row<uint8_t>(row, x, channel);
    case Type::uint16:
      return raster.in_row<uint16_t>(row, x, channel);
    case Type::int16:
      return raster.in_row<int16_t>(row, x, channel);
    case Type::uint32:
      return raster.in_row<uint32_t>(row, x, channel);
    default:
      return raster.in_row<int32_t>(row, x, channel);
  }
}

// Adds `times` each of the rows `first` up to `end`, which may lie outside, to the column sums.
__device__ void add_rows(const BoxPass& pass, int plane, int first, int end, uint64_t times,
                         uint64_t* columns) {
  const Raster& input = pass.job.input;
  const BoxAxis& along_y = pass.box.y;
  if (along_y.border != Border::replicate) first = max(first, 0), end = min(end, along_y.size);
  for (int at = threadIdx.x; at < input.width * input.channels; at += kThreads) {
    const int x = at / input.channels;
    const int channel = at % input.channels;
    const bool is_weighted = pass.box.weighted && channel < input.channels - 1;
    uint64_t sum = 0;
    for (int y = first; y < end; ++y) {
      std::byte* row = input.row(plane, along_y.source(y));
      sum += sample_of(input, row, x, channel) *
             (is_weighted ? sample_of(input, row, x, input.channels - 1) : 1);
    }
    columns[at] += times * sum;
  }
}

// A warp for each channel goes along the row.
__device__ void total_up(const uint64_t* columns, int width, int channels, uint64_t* totals) {
  const int channel = threadIdx.x / kWarp;
  const int lane = threadIdx.x % kWarp;
  uint64_t carried = 0;
  for (int x = lane; channel < channels && x - lane < width; x += kWarp) {
    uint64_t total = x < width ? columns[x * channels + channel] : 0;
    for (int reach = 1; reach < kWarp; reach *= 2) {
      const uint64_t earlier = __shfl_up_sync(kAllLanes, total, reach);
      if (lane >= reach) total += earlier;
    }
    if (x < width) totals[x * channels + channel] = carried + total;
    carried += __shfl_sync(kAllLanes, total, kWarp - 1);
  }
}

template <class T>
__device__ void write_row(const BoxPass& pass, int plane, int y, const uint64_t* columns,
                          const uint64_t* totals) {
  const Box& box = pass.box;
  const int channels = pass.job.output.channels;
  const int last = box.x.size - 1;
  const auto window = [&](int x, int channel) {
    const int left = x - box.x.radius;
    const int right = x + box.x.radius;
    const uint64_t inside = totals[min(right, last) * channels + channel] -
                            (left > 0 ? totals[(left - 1) * channels + channel] : 0);
    if (box.x.border != Border::replicate) return inside;
    return inside + max(-left, 0) * columns[channel] +
           max(right - last, 0) * columns[last * channels + channel];
  };
  for (int at = threadIdx.x; at < box.x.size * channels; at += kThreads) {
    const int x = at / channels;
    const int channel = at % channels;
    const uint64_t divisor =
        box.weighted && channel < channels - 1
            ? window(x, channels - 1)
            : static_cast<uint64_t>(box.x.count(x)) * box.y.count(y) * box.z.count(plane);
    pass.job.output.at<T>(plane, y, x, channel) = box.average<T>(window(x, channel), divisor);
  }
}

template <class T>
__global__ void __launch_bounds__(kThreads)
    wide_box(const __grid_constant__ Works<WideWork> works) {
  const auto [work, block] = find_work(works);
  const BoxPass& pass = work.pass;
  const Job& job = pass.job;
  const int radius = pass.box.y.radius;
  const int count = job.input.width * job.input.channels;
  uint64_t* columns = work.memory + int64_t{2} * count * block;
  uint64_t* totals = columns + count;
  for (int64_t piece = block; piece < job.planes.size() * work.strips; piece += work.blocks) {
    const int plane = job.planes.begin + piece / work.strips;
    const int top = job.rows.begin + piece % work.strips * work.strip_rows;
    for (int at = threadIdx.x; at < count; at += kThreads) columns[at] = 0;
    add_rows(pass, plane, top - radius, top + radius, 1, columns);
    for (int y = top; y < min(top + work.strip_rows, static_cast<int>(job.rows.end)); ++y) {
      add_rows(pass, plane, y + radius, y + radius + 1, 1, columns);
      __syncthreads();
      total_up(columns, job.input.width, job.input.channels, totals);
      __syncthreads();
      write_row<T>(pass, plane, y, columns, totals);
      __syncthreads();
      add_rows(pass, plane, y - radius, y - radius + 1, ~uint64_t{0}, columns);
    }
  }
}

}  // namespace

void run_wide_box(Queue& queue, const BoxPass& pass) {
  const Job& job = pass.job;
  const int64_t strip_rows =
      std::max<int64_t>(divide_up(job.rows.size(), divide_up(kMostBlocks, job.planes.size())), 32);
  const int64_t strips = divide_up(job.rows.size(), strip_rows);
  const int64_t blocks = std::min(strips * job.planes.size(), kMostBlocks);
  Scratch scratch(queue);
  const WideWork work{
      pass, scratch.take<uint64_t>(2 * blocks * job.input.width * job.input.channels),
      static_cast<int>(strip_rows), static_cast<int>(strips), static_cast<int>(blocks)};
  Launches<WideWork> launches(queue);
  with_integer_type(job.output.type,
                    [&]<class T>(T) { launches.add(wide_box<T>, work, blocks, kThreads); });
  launches.run();
}

}  // namespace twinbit::detail
