// What the SIMD code of `matmul` offers to the code that cuts up the work.
//
// A kernel multiplies words. A word is one element, or two 16-bit or four 8-bit limbs of successive
// terms. A step takes one word from each row of a and from each column of b.
#pragma once

#include "linalg/matmul_job.h"

namespace twinbit::detail {

inline constexpr int kCacheLineBytes = 64;

/// The part of `matrix` from an element on, where elements have `bytes` bytes.
inline MatrixBatch moved(MatrixBatch matrix, int64_t bytes, int64_t batch, int64_t row,
                         int64_t column) {
  matrix.first = matrix.at<std::byte>(batch * bytes, row * bytes, column * bytes);
  return matrix;
}

/// Memory that is wanted soon. The kernel asks for it bit by bit, so that its own loads never wait:
/// in each of the first `tiles` tiles, `lines` cache lines for every 64 bytes of a's row. Steps
/// count bytes, and the addresses need not be valid.
struct Upcoming {
  uintptr_t first;
  int64_t tiles;
  int64_t tile_step;
  int64_t turn_step;
  int64_t lines;
  int64_t line_step;
};

/// `count` tiles of c, each within a method's size. An operand's batch step leads to the next tile.
/// The steps of a and b count words, and the columns of b and of c are adjacent.
struct Tiles {
  MatrixBatch a;
  MatrixBatch b;
  MatrixBatch c;
  int64_t count;
  int64_t rows;
  int64_t columns;
  int64_t steps;
  bool continues;  ///< Whether c holds the sums of earlier terms.
  int shift;       ///< How far left integer products move before they are added.
  int64_t b_ahead_bytes;
  Upcoming upcoming;
};

/// An int32 is `low + (high << 16)`, with both limbs signed. Smaller values are their own low limb.
enum class Limb { low, high };

/// Rows of a, or columns of b, that are to be packed. Steps count elements.
struct OperandLines {
  const void* first;
  int64_t line_step;
  int64_t term_step;
  int64_t count;
  int64_t terms;
  Limb limb;
};

/// Packed lines, `width` to a panel. A panel holds the first word of each of its lines, then the
/// second, and so on, and has room for one more step.
struct Panels {
  void* first;
  int64_t width;  ///< Whole vectors.
  int64_t panel_words;
};

struct Method {
  int element_bytes;
  int word_bytes;
  int sum_bytes;
  int word_terms;
  int lanes;
  int tile_rows;
  int tile_columns;
  void (*multiply)(const Tiles& tiles);
  /// For the first product of a job with one column, adjacent terms and `least_dot_rows` rows.
  void (*multiply_by_dots)(const MatmulJob& job);
  int least_dot_rows;
  // A method that only works in place has none of these.
  void (*pack_rows)(const OperandLines& a, void* rows, int64_t row_words);
  void (*pack_row_panels)(const OperandLines& a, const Panels& panels);
  void (*pack_column_panels)(const OperandLines& b, const Panels& panels);

  bool works_in_place() const { return word_terms == 1; }
  bool packs() const { return pack_rows != nullptr; }
};

/// The job from an entry of c on. Its sizes are the caller's to set.
inline MatmulJob moved(MatmulJob job, const Method& method, int64_t batch, int64_t row,
                       int64_t column) {
  job.a = moved(job.a, method.element_bytes, batch, row, 0);
  job.b = moved(job.b, method.element_bytes, batch, 0, column);
  job.c = moved(job.c, method.sum_bytes, batch, row, column);
  return job;
}

/// Those of one SIMD target on this processor.
struct Methods {
  Method float32;
  Method float64;
  Method int32;
  Method int32_pairs;
  Method int32_bytes;  ///< For values that fit int8.
  Method int8;         ///< In place.
  Method int8_packed;
  /// Whether three products of 16-bit limbs take less time than one of 32 bits.
  bool prefers_limbs;
  /// The OR of all values, with the negative ones inverted.
  uint32_t (*magnitude_bits)(const OperandLines& lines);
};

const Methods& methods_for(const Queue& queue);

}  // namespace twinbit::detail
