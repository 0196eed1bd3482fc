// Working beside the caller's own CUDA code. Adopt device memory with `View::adopt`.
#pragma once

#include "twinbit/device.h"

struct CUstream_st;  // What cudaStream_t points to; this spares callers the CUDA headers.

namespace twinbit::cuda {

/// Queues Twinbit's work on the caller's `stream`, which must belong to `device` and outlive the
/// result. Null is CUDA's default stream.
Stream adopt_stream(Device device, CUstream_st* stream);

/// The cudaStream_t of a stream of a CUDA device.
CUstream_st* native_stream(const Stream& stream);

}  // namespace twinbit::cuda
