// The definition of `matmul`.
#include "linalg/element_math.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail {
namespace {

template <class Operand, class Sum>
Sum entry_of(const MatmulJob& job, int64_t batch, int64_t row, int64_t column) {
  Sum sum = 0;
  for (int64_t term = 0; term < job.k; ++term) {
    const auto a = static_cast<Sum>(+*job.a.at<const Operand>(batch, row, term));
    const auto b = static_cast<Sum>(+*job.b.at<const Operand>(batch, term, column));
    if constexpr (std::is_floating_point_v<Sum>) {
      sum = std::fma(a, b, sum);
    } else {
      sum += a * b;
    }
  }
  return with_one_nan(sum);
}

template <class Operand, class Sum>
void multiply(const MatmulJob& job) {
  for (int64_t batch = 0; batch < job.batches; ++batch) {
    for (int64_t row = 0; row < job.m; ++row) {
      for (int64_t column = 0; column < job.n; ++column)
        *job.c.at<Sum>(batch, row, column) = entry_of<Operand, Sum>(job, batch, row, column);
    }
  }
}

}  // namespace

void matmul_reference(const MatmulJob& job) {
  if (job.type == Type::int8) return multiply<int8_t, uint32_t>(job);
  with_element_type(job.type, [&]<class T>(T) { multiply<T, T>(job); });
}

}  // namespace twinbit::detail
