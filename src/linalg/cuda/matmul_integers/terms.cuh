// Loads an operand's terms, whatever its strides and alignment. Both operands are taken as rows of
// K terms, so b is transposed. A word holds one int32 or four int8, and terms past the end are 0.
#pragma once

#include "linalg/cuda/matmul_integers/launch.cuh"

namespace twinbit::detail::cuda_integers {

template <class T>
inline constexpr int kWordTerms = sizeof(uint32_t) / sizeof(T);

inline constexpr int kRunTerms = 16;

template <class T>
struct alignas(16) Run {
  static constexpr int kWords = kRunTerms / kWordTerms<T>;
  uint32_t words[kWords];
};

template <class T>
__device__ uint32_t add_products(uint32_t a, uint32_t b, uint32_t sum) {
  if constexpr (sizeof(T) == 1) {
    return __dp4a(static_cast<int>(a), static_cast<int>(b), static_cast<int>(sum));
  } else {
    return a * b + sum;
  }
}

template <class T>
__device__ uint32_t add_products(const Run<T>& a, const Run<T>& b, uint32_t sum) {
#pragma unroll
  for (int word = 0; word < Run<T>::kWords; ++word)
    sum = add_products<T>(a.words[word], b.words[word], sum);
  return sum;
}

/// Byte j of word i becomes byte i of word j.
__device__ inline void transpose_bytes(const uint32_t* from, uint32_t (&to)[4]) {
  const uint32_t low01 = __byte_perm(from[0], from[1], 0x5140);
  const uint32_t high01 = __byte_perm(from[0], from[1], 0x7362);
  const uint32_t low23 = __byte_perm(from[2], from[3], 0x5140);
  const uint32_t high23 = __byte_perm(from[2], from[3], 0x7362);
  to[0] = __byte_perm(low01, low23, 0x5410);
  to[1] = __byte_perm(low01, low23, 0x7632);
  to[2] = __byte_perm(high01, high23, 0x5410);
  to[3] = __byte_perm(high01, high23, 0x7632);
}

/// Run j gets byte j of each word.
__device__ inline void split_bytes(const uint32_t (&words)[kRunTerms], Run<int8_t> (&runs)[4]) {
#pragma unroll
  for (int word = 0; word < 4; ++word) {
    uint32_t bytes[4];
    transpose_bytes(words + 4 * word, bytes);
#pragma unroll
    for (int run = 0; run < 4; ++run) runs[run].words[word] = bytes[run];
  }
}

__device__ inline unsigned misalignment(const void* address, unsigned bytes) {
  return reinterpret_cast<uintptr_t>(address) % bytes;
}

/// Reads the two aligned words around these four bytes, so four more must follow them.
__device__ inline uint32_t load_unaligned(const int8_t* bytes) {
  const unsigned skipped = misalignment(bytes, 4);
  const auto* words = reinterpret_cast<const uint32_t*>(bytes - skipped);
  return __funnelshift_r(__ldg(words), __ldg(words + 1), 8 * skipped);
}

/// How many of the terms or rows from here on exist, as far as a load needs to know.
__device__ inline int count_left(int64_t left) {
  return static_cast<int>(std::min<int64_t>(left, 1 << 10));
}

template <class T>
__device__ uint32_t load_word(const T* first, int64_t step, int terms) {
  uint32_t word = 0;
#pragma unroll
  for (int term = 0; term < kWordTerms<T>; ++term, first += step) {
    if (term < terms)
      word |= uint32_t{__ldg(reinterpret_cast<const std::make_unsigned_t<T>*>(first))} << 8 * term;
  }
  return word;
}

template <class T>
__device__ Run<T> load_run(const T* first, int64_t step, int terms) {
  if (step == 1 && terms >= kRunTerms && misalignment(first, sizeof(uint4)) == 0)
    return *reinterpret_cast<const Run<T>*>(first);
  Run<T> run;
  if constexpr (sizeof(T) == 1) {
    if (step == 1 && terms >= kRunTerms + 4) {
#pragma unroll
      for (int word = 0; word < 4; ++word) run.words[word] = load_unaligned(first + 4 * word);
      return run;
    }
  }
#pragma unroll
  for (int word = 0; word < Run<T>::kWords; ++word, first += kWordTerms<T> * step)
    run.words[word] = load_word(first, step, terms - word * kWordTerms<T>);
  return run;
}

__device__ inline bool lies_along_k(const MatrixBatch& operand) {
  return llabs(operand.column_step) <= llabs(operand.row_step);
}

/// A thread's part of a block's patch of an operand: one run from each of a word's worth of rows.
template <class T>
struct Strip {
  static constexpr int kRows = kWordTerms<T>;
  static constexpr int kPatchRows = 32 * kRows;
  static constexpr int kPatchTerms = 8 * kRunTerms;

  /// Neighbouring threads go the way that the operand lies in memory.
  __device__ explicit Strip(const MatrixBatch& operand) {
    const int near = threadIdx.x % 8;
    const int far = threadIdx.x / 8;
    const bool along_k = lies_along_k(operand);
    row = (along_k ? far : far / 4 % 4 * 8 + near) * kRows;
    term = (along_k ? near : far / 16 * 4 + far % 4) * kRunTerms;
  }

  __device__ void load(const MatrixBatch& operand, const T* first, int rows, int terms) {
    if constexpr (kRows > 1) {
      if (operand.row_step == 1 && terms >= kRunTerms &&
          load_across_rows(first, operand.column_step, rows))
        return;
    }
#pragma unroll
    for (int index = 0; index < kRows; ++index, first += operand.row_step)
      runs[index] = load_run(first, operand.column_step, index < rows ? terms : 0);
  }

  int row;
  int term;
  Run<T> runs[kRows];

 private:
  // A word has one term of each of the four rows.
  __device__ bool load_across_rows(const int8_t* first, int64_t step, int rows) {
    uint32_t words[kRunTerms];
    if (rows >= 4 && misalignment(first, 4) == 0 && step % 4 == 0) {
#pragma unroll
      for (uint32_t& word : words) {
        word = __ldg(reinterpret_cast<const uint32_t*>(first));
        first += step;
      }
    } else if (rows >= 8) {
#pragma unroll
      for (uint32_t& word : words) {
        word = load_unaligned(first);
        first += step;
      }
    } else {
      return false;
    }
    split_bytes(words, runs);
    return true;
  }
};

}  // namespace twinbit::detail::cuda_integers
