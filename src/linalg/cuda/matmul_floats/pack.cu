// A block reads a square of an operand along whichever axis is nearer, and writes it by terms.
#include "linalg/cuda/matmul_floats/pack.h"
#include "linalg/cuda/matmul_floats/staging.cuh"

namespace twinbit::detail::cuda_floats {
namespace {

constexpr int kSide = 64;
constexpr int kThreads = 256;
constexpr int kLinesAtOnce = kThreads / kSide;

__global__ void __launch_bounds__(kThreads)
    pack_squares(const MatrixBatch from, const MatrixBatch to, int64_t k, int64_t n,
                 const Grid grid) {
  __shared__ float square[kSide][kSide + 1];
  const Corner corner = grid.corner(kSide, kSide);
  const int terms = inside(k - corner.row, kSide);
  const int columns = inside(n - corner.column, kSide);
  const int first_line = threadIdx.x / kSide;
  const int place = threadIdx.x % kSide;

  const bool along_terms = llabs(from.row_step) < llabs(from.column_step);
  const float* source = from.at<const float>(corner.batch, corner.row, corner.column);
#pragma unroll
  for (int down = 0; down < kSide; down += kLinesAtOnce) {
    const int term = along_terms ? place : first_line + down;
    const int column = along_terms ? first_line + down : place;
    start_copy<float>(&square[term][column],
                      source + term * from.row_step + column * from.column_step,
                      term < terms && column < columns);
  }
  close_copy_group();
  await_copies<0>();
  __syncthreads();

  // Past the last column come zeros, up to the end of its vector and beyond.
  if (corner.column + place >= to.row_step) return;
  float* target = to.at<float>(corner.batch, corner.row, corner.column + place);
#pragma unroll 4
  for (int term = first_line; term < terms; term += kLinesAtOnce)
    target[term * to.row_step] = place < columns ? square[term][place] : 0;
}

// Whole cache lines.
int64_t packed_pitch(const MatmulJob& job) {
  return round_up(job.n, 32);
}

int64_t distinct_batches(const MatmulJob& job) {
  return job.b.batch_step == 0 ? 1 : job.batches;
}

MatrixBatch packed_b(cudaStream_t stream, Scratch& scratch, const MatmulJob& job) {
  const int64_t bytes = bytes_to_pack_b(job);
  if (bytes == 0) return job.b;
  const int64_t pitch = packed_pitch(job);
  const MatrixBatch to = {scratch.take<std::byte>(bytes), job.b.batch_step == 0 ? 0 : job.k * pitch,
                          pitch, 1};
  const Grid grid(distinct_batches(job), divide_up(job.k, kSide), divide_up(job.n, kSide));
  launch_blocks(pack_squares, grid.blocks, kThreads, 0, stream, job.b, to, job.k, job.n, grid);
  return to;
}

}  // namespace

int64_t bytes_to_pack_b(const MatmulJob& job) {
  constexpr int kWhole = kLanes<float>;
  const MatrixBatch& b = job.b;
  const bool lies_so =
      b.column_step == 1 && reinterpret_cast<uintptr_t>(b.first) % kVectorBytes == 0 &&
      b.row_step % kWhole == 0 && b.batch_step % kWhole == 0 && job.n % kWhole == 0;
  return lies_so ? 0 : distinct_batches(job) * job.k * packed_pitch(job) * int64_t{sizeof(float)};
}

MatmulJob packed(cudaStream_t stream, Scratch& scratch, const MatmulJob& job) {
  MatmulJob result = job;
  result.b = packed_b(stream, scratch, job);
  result.a = packed_b(stream, scratch, job.transposed()).transposed();
  return result;
}

}  // namespace twinbit::detail::cuda_floats
