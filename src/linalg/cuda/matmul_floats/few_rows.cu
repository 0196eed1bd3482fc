// Products with few rows, or few sums. As K cannot be split, each thread must get through its chain
// as fast as an fma's latency allows. So it holds just two sums, and has nothing else to do: half
// of a block's warps only stream slabs of the operands into a ring in shared memory. b lies there
// as it does in memory, so that it is copied in vectors either way.
#include "linalg/cuda/matmul_floats/staging.cuh"

namespace twinbit::detail::cuda_floats {
namespace {

constexpr int kRows = 8;
constexpr int kColumns = kWarp;
constexpr int kRowsPerWarp = 2;
constexpr int kSummers = kRows / kRowsPerWarp * kWarp;
constexpr int kLoaders = 128;
constexpr int kStages = 3;

template <class T>
constexpr int kDepth = 512 / sizeof(T);
// Of lines that run along the terms. The padding spreads a warp's lines over the banks.
template <class T>
constexpr int kPitch = kDepth<T> + kLanes<T>;
template <class T>
constexpr int kStage = (kRows + kColumns) * kPitch<T>;
template <class T>
constexpr int kSharedBytes = kStages * kStage<T> * sizeof(T);

/// Part of an operand.
template <class T>
struct OperandLines {
  const T* first;
  int64_t line_step;
  int64_t step;
  int count;
  int length;
};

template <class Piece, int kCount, int kLength, int kToPitch, class T>
__device__ void copy_pieces(const OperandLines<T>& lines, T* slab) {
  constexpr int kPiece = sizeof(Piece) / sizeof(T);
  constexpr int kAcross = kLength / kPiece;
  constexpr int kDown = kLoaders / kAcross;
  const int loader = threadIdx.x % kLoaders;
  const int line = loader / kAcross;
  const int place = loader % kAcross * kPiece;
  const int left = place < lines.length ? lines.count - line : 0;
  const T* from = lines.first + line * lines.line_step + place * lines.step;
  T* to = slab + line * kToPitch + place;
#pragma unroll
  for (int down = 0; down < kCount; down += kDown, from += kDown * lines.line_step)
    start_copy<Piece>(to + down * kToPitch, from, down < left);
}

template <int kCount, int kLength, int kToPitch, class T>
__device__ void copy_lines(const OperandLines<T>& lines, T* slab) {
  if (has_vectors(lines.first, lines.count == 1 ? 0 : lines.line_step, lines.step, lines.length)) {
    copy_pieces<Vector<T>, kCount, kLength, kToPitch>(lines, slab);
  } else {
    copy_pieces<T, kCount, kLength, kToPitch>(lines, slab);
  }
}

template <class T, bool kAlongTerms>
__device__ void stream_operands(const MatmulJob& job, const Corner& corner, T* ring) {
  const int rows = inside(job.m - corner.row, kRows);
  const int columns = inside(job.n - corner.column, kColumns);
  const T* a = job.a.at<const T>(corner.batch, corner.row, 0);
  const T* b = job.b.at<const T>(corner.batch, 0, corner.column);
  constexpr int kLead = (kStages - 1) * kDepth<T>;
  int stage = 0;
  for (int64_t term = 0; term < job.k + kLead; term += kDepth<T>) {
    if (term >= kLead) {
      await_copies<kStages - 2>();
      meet_block();
    }
    if (term < job.k) {
      const int terms = inside(job.k - term, kDepth<T>);
      T* slab = ring + stage * kStage<T>;
      copy_lines<kRows, kDepth<T>, kPitch<T>, T>(
          {a, job.a.row_step, job.a.column_step, rows, terms}, slab);
      slab += kRows * kPitch<T>;
      if constexpr (kAlongTerms) {
        copy_lines<kColumns, kDepth<T>, kPitch<T>, T>(
            {b, job.b.column_step, job.b.row_step, columns, terms}, slab);
      } else {
        copy_lines<kDepth<T>, kColumns, kColumns, T>(
            {b, job.b.row_step, job.b.column_step, terms, columns}, slab);
      }
      a += kDepth<T> * job.a.column_step;
      b += kDepth<T> * job.b.row_step;
    }
    close_copy_group();
    stage = stage == kStages - 1 ? 0 : stage + 1;
  }
}

/// `a` and `b` are the thread's first operands in a slab.
template <class T, bool kAlongTerms>
__device__ void add_slab(const T* a, const T* b, int terms, T (&sums)[kRowsPerWarp]) {
  constexpr int kStepOfB = kAlongTerms ? 1 : kColumns;
  if (terms < kDepth<T>) {
#pragma unroll 8
    for (int term = 0; term < terms; ++term) {
#pragma unroll
      for (int row = 0; row < kRowsPerWarp; ++row)
        sums[row] = fma(a[row * kPitch<T> + term], b[term * kStepOfB], sums[row]);
    }
    return;
  }
#pragma unroll
  for (int term = 0; term < kDepth<T>; term += kLanes<T>) {
    Vector<T> of_b;
    if constexpr (kAlongTerms) {
      of_b = vector_at(b + term);
    } else {
#pragma unroll
      for (int lane = 0; lane < kLanes<T>; ++lane) of_b.lanes[lane] = b[(term + lane) * kStepOfB];
    }
#pragma unroll
    for (int row = 0; row < kRowsPerWarp; ++row) {
      const Vector<T> of_a = vector_at(a + row * kPitch<T> + term);
#pragma unroll
      for (int lane = 0; lane < kLanes<T>; ++lane)
        sums[row] = fma(of_a.lanes[lane], of_b.lanes[lane], sums[row]);
    }
  }
}

template <class T, bool kAlongTerms>
__device__ void sum_terms(const MatmulJob& job, const Corner& corner, const T* ring) {
  const int row = threadIdx.x / kWarp * kRowsPerWarp;
  const int column = threadIdx.x % kWarp;
  const int rows = inside(job.m - corner.row, kRows) - row;
  const T* a = ring + row * kPitch<T>;
  const T* b = ring + kRows * kPitch<T> + column * (kAlongTerms ? kPitch<T> : 1);
  T sums[kRowsPerWarp] = {};
  int stage = 0;
  for (int64_t left = job.k; left > 0; left -= kDepth<T>) {
    meet_block();
    if (rows > 0)
      add_slab<T, kAlongTerms>(a + stage * kStage<T>, b + stage * kStage<T>,
                               inside(left, kDepth<T>), sums);
    stage = stage == kStages - 1 ? 0 : stage + 1;
  }
  if (corner.column + column >= job.n) return;
#pragma unroll
  for (int own = 0; own < kRowsPerWarp; ++own) {
    if (own < rows)
      *job.c.at<T>(corner.batch, corner.row + row + own, corner.column + column) =
          with_one_nan(sums[own]);
  }
}

template <class T, bool kAlongTerms>
__global__ void __launch_bounds__(kSummers + kLoaders, 3)
    multiply_few_rows(const __grid_constant__ MatmulJob job, const Grid grid) {
  const Corner corner = grid.corner(kRows, kColumns);
  if (threadIdx.x < kSummers) {
    sum_terms<T, kAlongTerms>(job, corner, shared_memory<T>());
  } else {
    stream_operands<T, kAlongTerms>(job, corner, shared_memory<T>());
  }
}

template <class T>
void launch(cudaStream_t stream, const MatmulJob& job) {
  const bool along_terms = job.n == 1 || std::abs(job.b.row_step) < std::abs(job.b.column_step);
  const Grid grid(job, kRows, kColumns);
  // A short K leaves room for more blocks.
  const int64_t stages = std::min<int64_t>(kStages, divide_up(job.k, kDepth<T>));
  launch_blocks(along_terms ? multiply_few_rows<T, true> : multiply_few_rows<T, false>, grid.blocks,
                kSummers + kLoaders, static_cast<int>(stages * kStage<T> * sizeof(T)), stream, job,
                grid);
}

template <class T>
constexpr Kernel kernel(Cycles cycles) {
  return {"few rows", kRows, kColumns, 1, kSharedBytes<T>, false, cycles, launch<T>};
}

}  // namespace

const Kernel& few_rows_kernel(Type type) {
  static constexpr Kernel kFloats = kernel<float>({11, 11, 750});
  static constexpr Kernel kDoubles = kernel<double>({21, 21, 650});
  return type == Type::float32 ? kFloats : kDoubles;
}

}  // namespace twinbit::detail::cuda_floats
