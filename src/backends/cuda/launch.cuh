// One launch for any number of jobs of any sizes: each block finds its own job.
#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "backends/cuda/cuda_queue.h"
#include "core/recycled.h"
#include "core/scratch.h"

namespace twinbit::detail {

inline constexpr int kWarp = 32;
inline constexpr unsigned kAllLanes = 0xffffffff;

template <class Work>
struct Numbered {
  Work work;
  unsigned first_block;
};

/// A kernel's one parameter. A single job travels in it, and more go through memory.
template <class Work>
struct Works {
  Numbered<Work> only;
  const Numbered<Work>* list;
  int count;
};

template <class Work>
struct BlockWork {
  const Work& work;
  unsigned block;  ///< Counted from the job's first.
};

/// All threads of a block call it together.
template <class Work>
__device__ BlockWork<Work> find_work(const Works<Work>& works) {
  constexpr int kWords = sizeof(Numbered<Work>) / sizeof(uint32_t);
  __shared__ __align__(16) uint32_t words[kWords];
  const Numbered<Work>* found = &works.only;
  if (works.count > 1) {
    found = works.list;
    for (int count = works.count; count > 1; count -= count / 2) {
      if (found[count / 2].first_block <= blockIdx.x) found += count / 2;
    }
  }
  for (int word = threadIdx.x; word < kWords; word += blockDim.x) {
    words[word] = reinterpret_cast<const uint32_t*>(found)[word];
  }
  __syncthreads();
  const auto& numbered = *reinterpret_cast<const Numbered<Work>*>(words);
  return {numbered.work, blockIdx.x - numbered.first_block};
}

/// What a kernel may declare of shared memory, `find_work`'s included, if it also asks for more.
inline constexpr int kStaticSharedBytes = 2048;

/// Gathers jobs, and then launches each kernel once for all of its own.
template <class Work>
class Launches {
 public:
  using Kernel = void (*)(Works<Work>);

  explicit Launches(Queue& queue) : queue_(as_cuda(queue)) {}

  /// Jobs that share a launch all get the most threads and shared memory that any of them asks for.
  void add(Kernel kernel, const Work& work, int64_t blocks, int threads, int shared_bytes = 0) {
    static_assert(sizeof(Numbered<Work>) <= kStaticSharedBytes);
    entries_.push_back({kernel, work, blocks, threads, shared_bytes});
  }

  void run() {
    while (!entries_.empty()) {
      const Kernel kernel = entries_.back().kernel;
      const auto group = std::partition(entries_.begin(), entries_.end(),
                                        [&](const Entry& entry) { return entry.kernel != kernel; });
      launch(kernel, {group, entries_.end()});
      entries_.erase(group, entries_.end());
    }
  }

 private:
  struct Entry {
    Kernel kernel;
    Work work;
    int64_t blocks;
    int threads;
    int shared_bytes;
  };

  void launch(Kernel kernel, std::span<const Entry> group) {
    Recycled<Numbered<Work>> list;
    int64_t blocks = 0;
    int threads = 0;
    int shared_bytes = 0;
    for (const Entry& entry : group) {
      list.push_back({entry.work, static_cast<unsigned>(blocks)});
      blocks += entry.blocks;
      threads = std::max(threads, entry.threads);
      shared_bytes = std::max(shared_bytes, entry.shared_bytes);
    }
    if (blocks > std::numeric_limits<int>::max()) {
      throw Error(ErrorKind::invalid_argument,
                  "cuda: the batch is too large for one launch; split it");
    }

    Works<Work> works{list.front(), nullptr, static_cast<int>(list.size())};
    Scratch scratch(queue_);
    if (works.count > 1) {
      auto* on_device = scratch.take<Numbered<Work>>(works.count);
      queue_.upload(list.data(), on_device, works.count * sizeof list.front());
      works.list = on_device;
    }
    allow_shared_bytes(kernel, shared_bytes);
    void* arguments[] = {&works};
    check_cuda(
        cudaLaunchKernel(reinterpret_cast<const void*>(kernel), static_cast<unsigned>(blocks),
                         threads, arguments, shared_bytes, queue_.stream()),
        "a launch");
  }

  // Always the card's most, so that threads which launch one kernel cannot lower it for each other.
  void allow_shared_bytes(Kernel kernel, int bytes) const {
    constexpr int kAllowedUnasked = 48 << 10;
    if (bytes + kStaticSharedBytes <= kAllowedUnasked) return;
    check_cuda(cudaFuncSetAttribute(reinterpret_cast<const void*>(kernel),
                                    cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    queue_.card().shared_bytes_per_block - kStaticSharedBytes),
               "asking for shared memory");
  }

  CudaQueue& queue_;
  Recycled<Entry> entries_;
};

}  // namespace twinbit::detail
