// The column sums at each start of a box blur, for radii at which the strips should not each add up
// their own. Each thread finds how the window changes from one start to the next, and then each
// column adds its changes up. The first window's rows are shared out among all the threads.
#pragma once

#include "image/cuda/box_terms.cuh"

namespace twinbit::detail {

template <class Terms, class Sum, int Pixels>
__global__ void __launch_bounds__(kStartRuns* kMostStartLanes)
    sum_box_starts(const __grid_constant__ Works<BoxWork> works) {
  using Atomic = std::conditional_t<sizeof(Sum) == 4, unsigned, unsigned long long>;
  constexpr int kColumns = kStartRuns * Terms::kSamples;
  constexpr int kWordsAtOnce = 36;
  __shared__ Atomic first_window[kColumns];
  extern __shared__ __align__(16) uint32_t shared[];
  auto* changes = reinterpret_cast<Sum(*)[kColumns + 1]>(shared);
  if (threadIdx.x < kColumns) first_window[threadIdx.x] = 0;
  const auto [work, block] = find_work(works);

  const BoxPass& pass = work.pass;
  const unsigned blocks_per_plane = work.start_pitch / kColumns;
  const int plane = block / blocks_per_plane;
  const int run = threadIdx.x % kStartRuns;
  const int lane = threadIdx.x / kStartRuns;
  const int lanes = blockDim.x / kStartRuns;
  const typename Terms::Reader reader(pass.job.input, pass.job.planes.begin + plane,
                                      (block % blocks_per_plane * kStartRuns + run) * Pixels);
  const int radius = pass.box.y.radius;
  const auto starts = static_cast<int>(work.starts);
  Sum* sums = static_cast<Sum*>(work.start_sums) + int64_t{plane} * work.start_pitch * starts +
              block % blocks_per_plane * kColumns;

  {
    const int end = work.start_row(0) + radius;
    const int rows = pass.box.y.border == Border::replicate ? 2 * radius : min(2 * radius, end);
    const int share = max((rows + lanes - 1) / lanes, 4);
    const int first = end - rows + lane * share;
    if (first < end) {
      Sum columns[Terms::kSamples] = {};
      Terms::template add_rows<1, kWordsAtOnce>(pass, reader, first, min(first + share, end),
                                                columns);
#pragma unroll
      for (int sample = 0; sample < Terms::kSamples; ++sample)
        atomicAdd(&first_window[run * Terms::kSamples + sample],
                  static_cast<Atomic>(columns[sample]));
    }
  }

  for (int first = 0; first < starts; first += lanes) {
    const int count = min(lanes, starts - first);
    Sum change[Terms::kSamples] = {};
    if (first + lane > 0 && lane < count) {
      const int before = work.start_row(first + lane - 1);
      const int after = work.start_row(first + lane);
      Terms::template add_rows<1, kWordsAtOnce>(pass, reader, before + radius, after + radius,
                                                change);
      Terms::template add_rows<-1, kWordsAtOnce>(pass, reader, before - radius, after - radius,
                                                 change);
    }
    __syncthreads();
#pragma unroll
    for (int sample = 0; sample < Terms::kSamples; ++sample)
      changes[lane][run * Terms::kSamples + sample] = change[sample];
    __syncthreads();
    if (threadIdx.x < kColumns) {
      Sum total = first_window[threadIdx.x];
#pragma unroll 8
      for (int start = 0; start < count; ++start)
        changes[start][threadIdx.x] = total += changes[start][threadIdx.x];
      first_window[threadIdx.x] = total;
    }
    __syncthreads();
    const int pitch = work.start_pitch;
    for (int start = threadIdx.x / kWarp; start < count; start += blockDim.x / kWarp) {
      Sum* row = sums + int64_t{first + start} * pitch;
#pragma unroll
      for (int column = threadIdx.x % kWarp; column < kColumns; column += kWarp)
        __stwb(row + column, changes[start][column]);
    }
  }
}

}  // namespace twinbit::detail
