// The back end's own two kernels.
#pragma once

#include "backends/cuda/runtime.h"
#include "core/known_answers.h"
#include "core/strided.h"

namespace twinbit::detail {

void launch_strided_copy(cudaStream_t stream, const CopyWalk& walk, int64_t element_bytes,
                         const void* from, void* to);

/// `answers` is in device memory.
void launch_known_answers(cudaStream_t stream, KnownAnswers* answers);

}  // namespace twinbit::detail
