#include "linalg/cpu/matmul/blocking.h"

#include <algorithm>
#include <cstdlib>

#include "os/os.h"

namespace twinbit::detail {
namespace {

// Streaming b beats packing it while the block has this much room for each row of c.
constexpr int64_t kStreamingBytesPerRow = 32 << 10;

/// The size of equal parts that are each at most about `most`.
int64_t even_part(int64_t count, int64_t most, int64_t grain) {
  return count <= most ? count : round_up(divide_up(count, divide_up(count, most)), grain);
}

/// Half of the second-level cache.
int64_t block_bytes() {
  static const int64_t cache_bytes = os::second_level_cache_bytes();
  return std::clamp<int64_t>(cache_bytes / 2, 256 << 10, 1 << 20);
}

/// More rows of b at once save trips through c, but fewer stream better from memory.
int64_t streamed_terms(const MatmulJob& job, const Method& method) {
  const bool is_cached = job.k * job.n * method.element_bytes <= block_bytes();
  if (is_cached || job.m > method.tile_rows) return 32;
  return job.m > 4 ? 16 : 8;
}

}  // namespace

Blocking::Blocking(const MatmulJob& job, const Method& method) {
  // Limbs of int32 are dear to pack, and with wider blocks a is packed less often.
  const int64_t usual_steps = method.element_bytes == 4 && method.word_terms > 1 ? 256 : 512;
  const auto is_near = [&](int64_t term_step) {
    return std::abs(term_step) * std::min(job.k, usual_steps) * method.element_bytes <= kNearBytes;
  };
  const bool has_few_rows = job.m <= block_bytes() / kStreamingBytesPerRow;
  const bool has_word_rows = method.works_in_place() && job.b.column_step == 1;
  streams_b = has_word_rows && has_few_rows && !is_near(job.b.row_step);
  packs_b = method.packs() && !streams_b && !(has_word_rows && is_near(job.b.row_step));
  packs_a = method.packs() && !(method.works_in_place() && is_near(job.a.column_step));
  has_strips = packs_a && job.a.row_step == 1 && job.a.column_step != 1 && job.m > 1;
  strip_rows = has_strips ? kStripRows : method.tile_rows;

  const int64_t block_words = block_bytes() / method.word_bytes;
  if (streams_b) {
    terms = streamed_terms(job, method);
    columns = even_part(job.n, block_words / 4 / job.m, method.tile_columns);  // c stays cached.
    return;
  }
  // With few columns, or with few rows and b's columns contiguous, long runs along K read fastest.
  const bool goes_by_panels = packs_b && job.b.column_step != 1 && has_few_rows;
  const int64_t width = goes_by_panels ? method.tile_columns : round_up(job.n, method.tile_columns);
  const int64_t steps = has_strips ? usual_steps : std::max(usual_steps, block_words / 2 / width);
  terms = even_part(job.k, steps * method.word_terms, kStepGrain * method.word_terms);
  const int64_t most_columns =
      block_words / std::max(divide_up(terms, method.word_terms), usual_steps / 4);
  columns = even_part(job.n, std::min(width, most_columns), method.tile_columns);
}

}  // namespace twinbit::detail
