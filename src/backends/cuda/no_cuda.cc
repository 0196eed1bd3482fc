// Stands in for the CUDA back end in a build without it.
#include "backends/cuda/cuda_processor.h"
#include "core/fail.h"
#include "twinbit/cuda.h"

namespace twinbit {
namespace {

[[noreturn]] void fail_as_not_built() {
  detail::fail(ErrorKind::device_unavailable,
               "cuda is not in this build: it needs an NVIDIA card and the CUDA toolkit's nvcc on "
               "the PATH, or CMake's -DTWINBIT_CUDA=ON");
}

}  // namespace

int detail::cuda_device_count() {
  return 0;
}

std::unique_ptr<detail::Processor> detail::open_cuda(int /*index*/) {
  fail_as_not_built();
}

Stream cuda::adopt_stream(Device /*device*/, CUstream_st* /*stream*/) {
  fail_as_not_built();
}

CUstream_st* cuda::native_stream(const Stream& /*stream*/) {
  fail_as_not_built();
}

}  // namespace twinbit
