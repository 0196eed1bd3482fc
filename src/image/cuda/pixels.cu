// Gray, convert and normalize on CUDA. They run the definitions' own arithmetic, and are bound by
// memory alone.
#include "image/cuda/pixel_run.cuh"
#include "image/paths.h"
#include "image/plans.h"

namespace twinbit::detail {
namespace {

constexpr int kThreads = 128;
constexpr int kPixelsPerThread = 4;
constexpr int kRunPixels = 16;

template <class Constants>
struct PixelWork {
  Job job;
  Constants constants;
  unsigned pieces_per_row;
  unsigned blocks_per_plane;
};

struct Piece {
  int plane;
  int y;
  int x;
};

// A warp takes `WarpPixels` of one row.
template <int WarpPixels, class Constants>
__device__ Piece piece_of(const PixelWork<Constants>& work, unsigned block) {
  const unsigned piece = block % work.blocks_per_plane * (kThreads / kWarp) + threadIdx.x / kWarp;
  return {static_cast<int>(work.job.planes.begin + block / work.blocks_per_plane),
          static_cast<int>(work.job.rows.begin + piece / work.pieces_per_row),
          static_cast<int>(piece % work.pieces_per_row * WarpPixels)};
}

// Calls `write(pixel, to)` for this thread's pixels, after reading them all.
template <class T, class Constants, class Write>
__device__ void for_each_pixel(const Works<PixelWork<Constants>>& works, const Write& write) {
  const auto [work, block] = find_work(works);
  const Piece piece = piece_of<kWarp * kPixelsPerThread>(work, block);
  if (piece.y >= work.job.rows.end) return;
  const Raster& input = work.job.input;
  std::byte* from = input.row(piece.plane, piece.y);
  std::byte* to = work.job.output.row(piece.plane, piece.y);
  const int first = piece.x + threadIdx.x % kWarp;
  T pixels[kPixelsPerThread][4] = {};
#pragma unroll
  for (int i = 0; i < kPixelsPerThread; ++i) {
#pragma unroll
    for (int channel = 0; channel < 4; ++channel) {
      if (first + i * kWarp < input.width && channel < input.channels) {
        pixels[i][channel] = settle(__ldg(&input.in_row<T>(from, first + i * kWarp, channel)));
      }
    }
  }
#pragma unroll
  for (int i = 0; i < kPixelsPerThread; ++i) {
    if (first + i * kWarp < input.width) write(work, pixels[i], to, first + i * kWarp);
  }
}

template <class T>
__global__ void __launch_bounds__(kThreads)
    recolor_pixels(const __grid_constant__ Works<PixelWork<Luma>> works) {
  for_each_pixel<T>(
      works, [](const PixelWork<Luma>& work, const T(&pixel)[4], std::byte* to, int x) {
        const Raster& output = work.job.output;
#pragma unroll
        for (int channel = 0; channel < 3; ++channel) {
          if (channel >= output.channels) break;
          output.in_row<T>(to, x, channel) =
              recolor(pixel, work.job.input.channels, output.channels, channel, work.constants);
        }
      });
}

template <class T>
__global__ void __launch_bounds__(kThreads)
    normalize_pixels(const __grid_constant__ Works<PixelWork<ChannelScales>> works) {
  for_each_pixel<T>(
      works, [](const PixelWork<ChannelScales>& work, const T(&pixel)[4], std::byte* to, int x) {
#pragma unroll
        for (int channel = 0; channel < 4; ++channel) {
          if (channel >= work.job.output.channels) break;
          work.job.output.in_row<float>(to, x, channel) = normalized(
              pixel[channel], work.constants.means[channel], work.constants.deviations[channel]);
        }
      });
}

// Interleaved bytes need runs of pixels to make wide accesses.
template <int From, int To>
__global__ void __launch_bounds__(kThreads)
    gray_runs(const __grid_constant__ Works<PixelWork<Luma>> works) {
  using Result = PixelRun<uint8_t, To, kRunPixels>;
  extern __shared__ __align__(16) uint32_t staged[];
  const auto [work, block] = find_work(works);
  const Piece piece = piece_of<kWarp * kRunPixels>(work, block);
  if (piece.y >= work.job.rows.end) return;
  const int x = piece.x + threadIdx.x % kWarp * kRunPixels;
  PixelRun<uint8_t, From, kRunPixels> runs[1];
  RunReader<uint8_t, From, kRunPixels>(work.job.input, piece.plane, x).read({piece.y}, runs);
  const auto& run = runs[0];
  const Luma luma{work.constants.red, work.constants.green, work.constants.blue, false};
  Result result;
#pragma unroll
  for (int pixel = 0; pixel < kRunPixels; ++pixel) {
    const int red = pixel * From;
    result.set(pixel * To, luma.of<uint8_t>(run.get(red), run.get(red + 1), run.get(red + 2)));
    if constexpr (To == 2) result.set(pixel * To + 1, run.get(red + 3));
  }
  result.store(staged + threadIdx.x * Result::kWords);
  __syncwarp();
  const Raster& output = work.job.output;
  const StagedWriter<uint8_t, To, kWarp, kRunPixels> writer(
      output, piece.plane, piece.x, min(kWarp * kRunPixels, output.width - piece.x));
  writer.write(piece.y, staged + threadIdx.x / kWarp * kWarp * Result::kWords);
}

template <class Constants>
void add_job(Launches<PixelWork<Constants>>& launches, void (*kernel)(Works<PixelWork<Constants>>),
             const Job& job, const Constants& constants, int thread_pixels, int shared_bytes = 0) {
  const int64_t pieces_per_row = divide_up(job.input.width, kWarp * thread_pixels);
  const int64_t blocks_per_plane = divide_up(pieces_per_row * job.rows.size(), kThreads / kWarp);
  launches.add(kernel,
               {job, constants, static_cast<unsigned>(pieces_per_row),
                static_cast<unsigned>(blocks_per_plane)},
               blocks_per_plane * job.planes.size(), kThreads, shared_bytes);
}

}  // namespace

void recolor_cuda(Queue& queue, std::span<const Task> tasks) {
  Launches<PixelWork<Luma>> launches(queue);
  for (const Task& task : tasks) {
    const Job job(task);
    const Luma& luma = plan_of<RecolorPlan>(task).luma;
    const bool is_photo = job.input.type == Type::uint8 && job.input.packed_rows &&
                          !luma.textbook && job.output.channels == job.input.channels - 2;
    if (is_photo) {
      add_job(launches, job.input.channels == 3 ? gray_runs<3, 1> : gray_runs<4, 2>, job, luma,
              kRunPixels, kThreads * kRunPixels * job.output.channels);
    } else {
      with_sample_type(job.input.type, [&]<class T>(T) {
        add_job(launches, recolor_pixels<T>, job, luma, kPixelsPerThread);
      });
    }
  }
  launches.run();
}

void normalize_cuda(Queue& queue, std::span<const Task> tasks) {
  Launches<PixelWork<ChannelScales>> launches(queue);
  for (const Task& task : tasks) {
    with_sample_type(task.inputs[0].view.type(), [&]<class T>(T) {
      add_job(launches, normalize_pixels<T>, Job(task), plan_of<NormalizePlan>(task).scales,
              kPixelsPerThread);
    });
  }
  launches.run();
}

}  // namespace twinbit::detail
