// Small square tiles in shared memory, with plain multiplies or `dp4a`, in one launch. A thread has
// 2 x 2 entries, and fetches the next step's words while it works on this one's.
#include "linalg/cuda/matmul_integers/methods.h"
#include "linalg/cuda/matmul_integers/terms.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

constexpr int kSide = 32;
constexpr int kHalf = kSide / 2;
constexpr int kStepQuads = 8;  // Of four words.

template <class T>
constexpr int kQuadTerms = 4 * kWordTerms<T>;

// An odd length spreads the rows over the banks.
using Tile = uint4[kSide][kStepQuads + 1];

/// Brings one quad of an operand's tile at each step.
template <class T>
class Fetcher {
 public:
  __device__ Fetcher(const MatrixBatch& operand, int64_t batch, int64_t top, int64_t rows,
                     int64_t term)
      : row_(lies_along_k(operand) ? threadIdx.x / kStepQuads : threadIdx.x % kSide),
        quad_(lies_along_k(operand) ? threadIdx.x % kStepQuads : threadIdx.x / kSide),
        exists_(top + row_ < rows),
        step_(operand.column_step),
        next_(operand.at<T>(batch, top + row_, term + quad_ * kQuadTerms<T>)) {}

  __device__ void fetch(int step_terms) {
    const int terms = exists_ ? step_terms - quad_ * kQuadTerms<T> : 0;
    const auto word = [&](int index) {
      return load_word(next_ + index * kWordTerms<T> * step_, step_, terms - index * kWordTerms<T>);
    };
    if (step_ == 1 && terms >= kQuadTerms<T> && misalignment(next_, sizeof(uint4)) == 0) {
      words_ = __ldg(reinterpret_cast<const uint4*>(next_));
    } else {
      words_ = terms > 0 ? uint4{word(0), word(1), word(2), word(3)} : uint4{};
    }
    next_ += kStepQuads * kQuadTerms<T> * step_;
  }

  __device__ void store(Tile& tile) const { tile[row_][quad_] = words_; }

 private:
  int row_;
  int quad_;
  bool exists_;
  int64_t step_;
  const T* next_;
  uint4 words_;
};

template <class T>
__device__ uint32_t add_quads(uint4 a, uint4 b, uint32_t sum) {
  sum = add_products<T>(a.y, b.y, add_products<T>(a.x, b.x, sum));
  return add_products<T>(a.w, b.w, add_products<T>(a.z, b.z, sum));
}

template <class T>
__global__ void __launch_bounds__(kThreads, 3)
    multiply_tiles(const MatmulJob job, const MatrixBatch b, const Splits splits,
                   const Entry tiles) {
  constexpr int kStepTerms = kStepQuads * kQuadTerms<T>;
  __shared__ Tile a_tile;
  __shared__ Tile b_tile;
  const Entry tile = entry_at(blockIdx.x, tiles.row, tiles.column);
  const int64_t top = tile.row * kSide;
  const int64_t left = tile.column * kSide;
  const int y = threadIdx.x / kHalf;
  const int x = threadIdx.x % kHalf;
  const auto [first, end] = terms_of(splits, blockIdx.y, job.k);
  Fetcher<T> a_fetcher(job.a, tile.batch, top, job.m, first);
  Fetcher<T> b_fetcher(b, tile.batch, left, job.n, first);
  a_fetcher.fetch(count_left(end - first));
  b_fetcher.fetch(count_left(end - first));

  uint32_t sums[4] = {};
  for (int64_t term = first; term < end; term += kStepTerms) {
    const int terms = count_left(end - term);
    a_fetcher.store(a_tile);
    b_fetcher.store(b_tile);
    __syncthreads();
    a_fetcher.fetch(terms - kStepTerms);
    b_fetcher.fetch(terms - kStepTerms);
#pragma unroll
    for (int quad = 0; quad < kStepQuads; ++quad) {
      if (quad % 2 == 0 && quad * kQuadTerms<T> >= terms) break;
#pragma unroll
      for (int entry = 0; entry < 4; ++entry) {
        sums[entry] = add_quads<T>(a_tile[y + entry / 2 * kHalf][quad],
                                   b_tile[x + entry % 2 * kHalf][quad], sums[entry]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int entry = 0; entry < 4; ++entry) {
    const int64_t row = top + y + entry / 2 * kHalf;
    const int64_t column = left + x + entry % 2 * kHalf;
    if (row < job.m && column < job.n)
      put(job.c.at<uint32_t>(tile.batch, row, column), sums[entry], splits.adds);
  }
}

template <class T>
void launch_tiles(CudaQueue& queue, const MatmulJob& job) {
  const Entry tiles{job.batches, divide_up(job.m, kSide), divide_up(job.n, kSide)};
  const int64_t blocks = tiles.batch * tiles.row * tiles.column;
  const Splits splits = prepare_splits(queue, job,
                                       {.blocks = blocks,
                                        .blocks_per_multiprocessor = 3,
                                        .step_terms = kStepQuads * kQuadTerms<T>,
                                        .fewest_steps = 6});
  launch(queue, multiply_tiles<T>, blocks, splits.count, job, job.b.transposed(), splits, tiles);
}

}  // namespace

void multiply_by_tiles(CudaQueue& queue, const MatmulJob& job) {
  (job.type == Type::int8 ? launch_tiles<int8_t> : launch_tiles<int32_t>)(queue, job);
}

}  // namespace twinbit::detail::cuda_integers
