#include "linalg/vulkan/matmul/pieces.h"

#include <algorithm>

namespace twinbit::detail::vulkan_matmul {
namespace {

MatrixBatch from(MatrixBatch matrices, Type type, int64_t batch, int64_t row, int64_t column) {
  const int64_t elements =
      batch * matrices.batch_step + row * matrices.row_step + column * matrices.column_step;
  matrices.first = static_cast<std::byte*>(matrices.first) + elements * size_of(type);
  return matrices;
}

}  // namespace

int64_t even_part(int64_t size, int64_t most) {
  return divide_up(size, divide_up(size, std::max<int64_t>(most, 1)));
}

void for_each_piece(const MatmulJob& job, int64_t most_lines, int64_t most_batches,
                    FunctionRef<void(const MatmulJob&)> visit) {
  const int64_t columns = even_part(job.n, std::min(most_lines, kMostEntries));
  const int64_t rows = even_part(job.m, std::min(most_lines, kMostEntries / columns));
  const int64_t batches =
      even_part(job.batches, std::min(most_batches, kMostEntries / (rows * columns)));
  const Type sum_type = job.type == Type::int8 ? Type::int32 : job.type;
  MatmulJob piece = job;
  for (int64_t batch = 0; batch < job.batches; batch += batches) {
    piece.batches = std::min(batches, job.batches - batch);
    for (int64_t row = 0; row < job.m; row += rows) {
      piece.m = std::min(rows, job.m - row);
      piece.a = from(job.a, job.type, batch, row, 0);
      for (int64_t column = 0; column < job.n; column += columns) {
        piece.n = std::min(columns, job.n - column);
        piece.b = from(job.b, job.type, batch, 0, column);
        piece.c = from(job.c, sum_type, batch, row, column);
        visit(piece);
      }
    }
  }
}

void for_each_run(const MatmulJob& job, int64_t most_terms,
                  FunctionRef<void(const MatmulJob&, bool)> visit) {
  const int64_t terms = even_part(job.k, most_terms);
  MatmulJob run = job;
  for (int64_t first = 0; first < job.k; first += terms) {
    run.k = std::min(terms, job.k - first);
    run.a = from(job.a, job.type, 0, 0, first);
    run.b = from(job.b, job.type, 0, first, 0);
    visit(run, first > 0);
  }
}

}  // namespace twinbit::detail::vulkan_matmul
