#include "core/backend.h"
#include "core/fail.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail {

void matmul_cuda_floats(Queue& queue, const MatmulJob& /*job*/) {
  refuse("matmul: {} has no path for this yet", queue.device().name());
}

}  // namespace twinbit::detail
