// Brings an operand of any strides to shared memory, a slab of terms at a time.
#pragma once

#include "linalg/cuda/matmul_floats/staging.cuh"

namespace twinbit::detail::cuda_floats {

/// How a slab lies in shared memory. A place is a row of a, or a column of b.
enum class Slabs {
  by_terms,     ///< A line for each term. An operand that lies the other way is transposed.
  as_packed,    ///< The same, of an operand that is known to lie so, in aligned vectors.
  as_they_lie,  ///< A line for each term or for each place, whichever the operand has.
};

/// The padding spreads lines over the banks, for copies that transpose and for the tensor cores.
constexpr int pitch_of(int length) {
  return length + 4;
}

constexpr int slab_size(Slabs slabs, int width, int depth) {
  return std::max(depth * pitch_of(width),
                  slabs == Slabs::as_they_lie ? width * pitch_of(depth) : 0);
}

inline constexpr int kSectorBytes = 32;

struct Steps {
  int term;
  int place;
};

/// A thread copies evenly spaced pieces of each slab. Places past the operand's edge are left as
/// they are: they reach only sums that are not stored.
template <class T, Slabs kSlabs, int kWidth, int kDepth, int kThreads>
class SlabLoader {
 public:
  /// The first slab starts with `zeros` terms of padding.
  __device__ SlabLoader(const T* first, int64_t term_step, int64_t place_step, int width,
                        int zeros) {
    const bool along_terms = kSlabs != Slabs::as_packed && llabs(term_step) < llabs(place_step);
    const bool keeps_order = kSlabs == Slabs::as_they_lie && along_terms;
    by_vectors_ = kSlabs == Slabs::as_packed ||
                  (keeps_order ? has_vectors(first, place_step, term_step, zeros)
                               : !along_terms && has_vectors(first, term_step, place_step, width));
    steps_ = keeps_order ? Steps{1, pitch_of(kDepth)} : Steps{pitch_of(kWidth), 1};

    const int thread = threadIdx.x;
    const int piece = by_vectors_ ? kLanes<T> : 1;
    int place = thread * piece % kWidth;
    term_ = thread * piece / kWidth;
    hop_ = {kThreads / kWidth * piece, 0};
    if (along_terms) hop_ = {0, kThreads / kDepth * piece};
    if (keeps_order) {
      term_ = thread * piece % kDepth;
      place = thread * piece / kDepth;
    } else if (along_terms) {
      // A warp reads a sector from each of a few places, and writes to all banks.
      constexpr int kRun = kSectorBytes / sizeof(T);
      constexpr int kRuns = kDepth / kRun;
      static_assert(kSlabs != Slabs::by_terms || kThreads / kWarp % kRuns == 0);
      const int warp = thread / kWarp;
      term_ = thread % kRun + warp % kRuns * kRun;
      place = thread % kWarp / kRun + warp / kRuns * (kWarp / kRun);
    }
    from_ = first + (term_ - zeros) * term_step + place * place_step;
    from_hop_ = hop_.term * term_step + hop_.place * place_step;
    slab_hop_ = kDepth * term_step;
    to_ = term_ * steps_.term + place * steps_.place;
    left_ = width - place;
  }

  __device__ Steps steps() const { return steps_; }

  __device__ void start_first(T* slab, int zeros) {
    by_vectors_ ? copy_padded<Vector<T>>(slab, zeros) : copy_padded<T>(slab, zeros);
    from_ += slab_hop_;
  }

  __device__ void start_next(T* slab, bool exists) {
    const int left = exists ? left_ : 0;
    by_vectors_ ? copy<Vector<T>>(slab, left) : copy<T>(slab, left);
    from_ += slab_hop_;
  }

 private:
  static_assert(kThreads % kWidth == 0 && kWidth * kDepth % (kThreads * kLanes<T>) == 0);

  template <class Piece>
  static constexpr int kPieces = kWidth * kDepth * sizeof(T) / sizeof(Piece) / kThreads;

  __device__ T* place_of(T* slab, int piece) const {
    return slab + to_ + piece * (hop_.term * steps_.term + hop_.place * steps_.place);
  }

  template <class Piece>
  __device__ void copy(T* slab, int left) const {
    const T* from = from_;
#pragma unroll
    for (int piece = 0; piece < kPieces<Piece>; ++piece, from += from_hop_)
      start_copy<Piece>(place_of(slab, piece), from, piece * hop_.place < left);
  }

  template <class Piece>
  __device__ void copy_padded(T* slab, int zeros) const {
    const T* from = from_;
#pragma unroll 2
    for (int piece = 0; piece < kPieces<Piece>; ++piece, from += from_hop_) {
      const bool is_padding = term_ + piece * hop_.term < zeros;
      if (is_padding) *reinterpret_cast<Piece*>(place_of(slab, piece)) = Piece{};
      start_copy<Piece>(place_of(slab, piece), from, !is_padding && piece * hop_.place < left_);
    }
  }

  bool by_vectors_;
  Steps steps_;  // In the slab.
  Steps hop_;    // From one of the thread's pieces to the next.
  int term_;
  int to_;
  int left_;
  const T* from_;
  int64_t from_hop_;
  int64_t slab_hop_;
};

}  // namespace twinbit::detail::cuda_floats
