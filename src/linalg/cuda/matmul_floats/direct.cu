// Products too small for a tile, or with few terms. A thread runs the definition's loop for four
// rows of a column, straight from memory, and the cache shares the operands between threads.
#include "linalg/cuda/matmul_floats/staging.cuh"

namespace twinbit::detail::cuda_floats {
namespace {

constexpr int kThreads = 256;
constexpr int kRows = 4;

template <class Count>
__device__ Corner corner_of(Count thread, Count down, Count across) {
  const Count line = thread / across;
  return {static_cast<int64_t>(line / down), static_cast<int64_t>(line % down) * kRows,
          static_cast<int64_t>(thread % across)};
}

template <class T>
__device__ void add_term(const T* a, int64_t row_step, int rows, T of_b, T (&sums)[kRows]) {
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    if (row < rows) sums[row] = fma(__ldg(a + row * row_step), of_b, sums[row]);
  }
}

template <class T, bool kTakesVectors>
__global__ void __launch_bounds__(kThreads)
    multiply_directly(const __grid_constant__ MatmulJob job, int64_t down, int64_t threads) {
  const int64_t thread = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (thread >= threads) return;
  // Dividing in 64 bits would take longer than a small product.
  const Corner corner = threads <= std::numeric_limits<uint32_t>::max()
                            ? corner_of<uint32_t>(thread, down, job.n)
                            : corner_of<uint64_t>(thread, down, job.n);
  const int rows = inside(job.m - corner.row, kRows);
  const T* a = job.a.at<const T>(corner.batch, corner.row, 0);
  const T* b = job.b.at<const T>(corner.batch, 0, corner.column);
  T sums[kRows] = {};
  if constexpr (kTakesVectors) {
#pragma unroll 4
    for (int64_t term = 0; term < job.k; term += kLanes<T>) {
      const auto of_b = std::bit_cast<Vector<T>>(__ldg(reinterpret_cast<const uint4*>(b + term)));
#pragma unroll
      for (int lane = 0; lane < kLanes<T>; ++lane, a += job.a.column_step)
        add_term(a, job.a.row_step, rows, of_b.lanes[lane], sums);
    }
  } else {
#pragma unroll 4
    for (int64_t term = 0; term < job.k; ++term, a += job.a.column_step, b += job.b.row_step)
      add_term(a, job.a.row_step, rows, __ldg(b), sums);
  }
  T* c = job.c.at<T>(corner.batch, corner.row, corner.column);
#pragma unroll
  for (int row = 0; row < kRows; ++row) {
    if (row < rows) c[row * job.c.row_step] = with_one_nan(sums[row]);
  }
}

template <class T>
void launch(cudaStream_t stream, const MatmulJob& job) {
  const int64_t down = divide_up(job.m, kRows);
  const int64_t threads = job.batches * down * job.n;
  launch_blocks(
      has_vectors_of_terms(job) ? multiply_directly<T, true> : multiply_directly<T, false>,
      divide_up(threads, kThreads), kThreads, 0, stream, job, down, threads);
}

template <class T>
constexpr Kernel kernel(Cycles cycles) {
  return {"direct", kRows, 1, 1, 0, false, cycles, launch<T>};
}

}  // namespace

bool has_vectors_of_terms(const MatmulJob& job) {
  const MatrixBatch& b = job.b;
  const int64_t steps = (b.column_step | b.batch_step | job.k) * size_of(job.type);
  return b.row_step == 1 && (reinterpret_cast<intptr_t>(b.first) | steps) % kVectorBytes == 0;
}

const Kernel& direct_kernel(Type type) {
  static constexpr Kernel kFloats = kernel<float>({0.4, 150, 1.5});
  static constexpr Kernel kDoubles = kernel<double>({0.65, 150, 1.5});
  return type == Type::float32 ? kFloats : kDoubles;
}

}  // namespace twinbit::detail::cuda_floats
