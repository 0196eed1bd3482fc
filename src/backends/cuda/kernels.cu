#include "backends/cuda/kernels.h"

#include <algorithm>

namespace twinbit::detail {
namespace {

constexpr int kThreads = 256;
constexpr int64_t kMaxBlocks = 1 << 20;

struct Walk {
  int rank;
  int64_t count;
  int64_t sizes[Shape::kMaxRank];
  int64_t from_strides[Shape::kMaxRank];
  int64_t to_strides[Shape::kMaxRank];
};

template <class Element>
__global__ void copy_strided(const __grid_constant__ Walk walk, const void* from, void* to) {
  const int64_t step = int64_t{gridDim.x} * kThreads;
  for (int64_t index = int64_t{blockIdx.x} * kThreads + threadIdx.x; index < walk.count;
       index += step) {
    int64_t rest = index;
    int64_t source = 0;
    int64_t destination = 0;
    for (int axis = walk.rank - 1; axis >= 0; --axis) {
      const int64_t at = rest % walk.sizes[axis];
      source += at * walk.from_strides[axis];
      destination += at * walk.to_strides[axis];
      rest /= walk.sizes[axis];
    }
    static_cast<Element*>(to)[destination] = static_cast<const Element*>(from)[source];
  }
}

__global__ void compute_answers(KnownAnswers* answers) {
  answers->compute();
}

}  // namespace

void launch_strided_copy(cudaStream_t stream, const CopyWalk& walk, int64_t element_bytes,
                         const void* from, void* to) {
  Walk flat{.rank = walk.shape.rank(), .count = walk.shape.count()};
  std::copy(walk.shape.begin(), walk.shape.end(), flat.sizes);
  std::copy(walk.from_strides.begin(), walk.from_strides.end(), flat.from_strides);
  std::copy(walk.to_strides.begin(), walk.to_strides.end(), flat.to_strides);
  const auto kernel = element_bytes == 1   ? copy_strided<uint8_t>
                      : element_bytes == 2 ? copy_strided<uint16_t>
                      : element_bytes == 4 ? copy_strided<uint32_t>
                                           : copy_strided<uint64_t>;
  const auto blocks = static_cast<unsigned>(std::min(divide_up(flat.count, kThreads), kMaxBlocks));
  kernel<<<blocks, kThreads, 0, stream>>>(flat, from, to);
  check_cuda(cudaGetLastError(), "launching a copy");
}

void launch_known_answers(cudaStream_t stream, KnownAnswers* answers) {
  compute_answers<<<1, 1, 0, stream>>>(answers);
  check_cuda(cudaGetLastError(), "launching the known-answer check");
}

}  // namespace twinbit::detail
