// How a job is shared out. Pieces are independent, so no thread waits for another.
#pragma once

#include "linalg/cpu/matmul/method.h"

namespace twinbit::detail {

/// How many of `workers` it pays to wake for so much work.
int64_t workers_for(double nanoseconds, int workers);

class Pieces {
 public:
  Pieces(const MatmulJob& job, const Method& method, int passes, int workers);

  int64_t count() const { return batch_parts_ * row_parts_ * column_parts_; }
  MatmulJob operator[](int64_t index) const;

 private:
  void cut_matrices(int64_t parts);

  const MatmulJob& job_;
  const Method& method_;
  int64_t batch_parts_ = 1;
  int64_t row_parts_ = 1;
  int64_t column_parts_ = 1;
};

}  // namespace twinbit::detail
