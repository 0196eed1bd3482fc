// Writes both operands' planes in one launch. A thread turns a strip into four runs of bytes: of
// four rows for int8, and of four limbs for int32.
#include "linalg/cuda/matmul_integers/limb_product.h"
#include "linalg/cuda/matmul_integers/terms.cuh"

namespace twinbit::detail::cuda_integers {
namespace {

static_assert(kRunTerms == kPlaneAlignment);

struct Packing {
  MatrixBatch from;
  Planes to;
  int rows;
  int k;
  Entry patches;  ///< How many each way.
  uint32_t* used_bits;

  TWINBIT_PORTABLE int64_t blocks() const { return patches.batch * patches.row * patches.column; }
};

// Adding 128 to every limb makes each a plain byte, carries included; the XOR takes it away again.
__device__ uint32_t signed_limbs(uint32_t value) {
  return (value + 0x80808080) ^ 0x80808080;
}

// Nearly all warps find their limbs already noted, and skip the atomic.
__device__ void note_used_limbs(uint32_t* used_bits, uint32_t noted, uint32_t bits) {
  const int spare_limbs = __clz(noted) / 8;
  if (!__any_sync(kAllLanes, __clz(bits) / 8 < spare_limbs)) return;
  for (int lanes = kWarp / 2; lanes > 0; lanes /= 2)
    bits |= __shfl_xor_sync(kAllLanes, bits, lanes);
  if (threadIdx.x % kWarp == 0) atomicOr(used_bits, bits);
}

template <class T>
__global__ void __launch_bounds__(kThreads)
    pack_patches(const __grid_constant__ Packing a, const __grid_constant__ Packing b) {
#if __CUDA_ARCH__ >= 900
  cudaTriggerProgrammaticLaunchCompletion();  // The product may set itself up in the meantime.
#endif
  const bool is_a = blockIdx.x < a.blocks();
  const Packing& packing = is_a ? a : b;
  const Entry patch =
      entry_at(blockIdx.x - (is_a ? 0 : a.blocks()), packing.patches.row, packing.patches.column);
  Strip<T> strip(packing.from);
  const int row = patch.row * Strip<T>::kPatchRows + strip.row;
  const int term = patch.column * Strip<T>::kPatchTerms + strip.term;
  const int rows = term < packing.k ? packing.rows - row : 0;
  strip.load(packing.from, packing.from.at<T>(patch.batch, row, term), rows, packing.k - term);

  const Planes& to = packing.to;
  int8_t* first = to.first + to.index_of(patch.batch, 0) * to.plane_step + row * to.row_step + term;
  if constexpr (sizeof(T) == 1) {
#pragma unroll
    for (int index = 0; index < 4; ++index) {
      if (index < rows) *reinterpret_cast<Run<T>*>(first + index * to.row_step) = strip.runs[index];
    }
  } else {
    const uint32_t noted = __ldcg(packing.used_bits);
    uint32_t bits = 0;
#pragma unroll
    for (uint32_t& word : strip.runs[0].words) {
      word = signed_limbs(word);
      bits |= word;
    }
    Run<int8_t> limbs[4];
    split_bytes(strip.runs[0].words, limbs);
#pragma unroll
    for (int limb = 0; limb < 4; ++limb) {
      if (rows > 0) *reinterpret_cast<Run<int8_t>*>(first + limb * to.plane_step) = limbs[limb];
    }
    note_used_limbs(packing.used_bits, noted, bits);
  }
}

template <class T>
void launch_packing(CudaQueue& queue, const LimbProduct& product) {
  const MatmulJob& job = product.job;
  const auto packing = [&](const MatrixBatch& from, const Planes& to, int64_t rows, int operand) {
    const int64_t matrices = to.first == from.first ? 0 : to.count / sizeof(T);
    return Packing{
        from,
        to,
        static_cast<int>(rows),
        static_cast<int>(job.k),
        {matrices, divide_up(rows, Strip<T>::kPatchRows), divide_up(job.k, Strip<T>::kPatchTerms)},
        product.used_bits ? product.used_bits + operand : nullptr};
  };
  const Packing a = packing(job.a, product.a, job.m, 0);
  const Packing b = packing(job.b.transposed(), product.b, job.n, 1);
  const int64_t blocks = a.blocks() + b.blocks();
  if (blocks > 0) launch(queue, pack_patches<T>, blocks, 1, a, b);
}

}  // namespace

void pack_limbs(CudaQueue& queue, const LimbProduct& product) {
  if (product.job.type == Type::int8) return launch_packing<int8_t>(queue, product);
  check_cuda(cudaMemsetAsync(product.used_bits, 0, 2 * sizeof(uint32_t), queue.stream()),
             "clearing memory");
  launch_packing<int32_t>(queue, product);
}

}  // namespace twinbit::detail::cuda_integers
