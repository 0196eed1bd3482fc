#include "core/backend.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail {

void matmul_cuda_integers(Queue& queue, const MatmulJob& /*job*/) {
  throw Error(ErrorKind::invalid_argument, "matmul: no path yet on " + queue.device().name());
}

}  // namespace twinbit::detail
