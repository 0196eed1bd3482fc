#pragma once

#include <list>
#include <vector>

#include "backends/cuda/runtime.h"
#include "twinbit/array.h"

namespace twinbit::detail {

/// Keeps buffers alive until the work that uses them has ended. They are let go in groups, as an
/// event after every launch would slow a run of short kernels.
class HeldBuffers {
 public:
  void add(const std::shared_ptr<Buffer>& buffer);
  /// After each submission: marks the end of a group that has grown large.
  void close_if_full(cudaStream_t stream);
  void close(cudaStream_t stream);
  void release_finished();
  /// Once the stream is idle.
  void release_all();

 private:
  struct Group {
    std::vector<std::shared_ptr<Buffer>> buffers;
    int64_t bytes = 0;
    CudaEvent end;
  };

  void release_oldest();

  // Groups move between these lists, so that a steady loop allocates nothing.
  std::list<Group> open_;  // At most one.
  std::list<Group> closed_;
  std::list<Group> spare_;
};

}  // namespace twinbit::detail
