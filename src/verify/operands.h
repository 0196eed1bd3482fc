// Making the proof's data, and laying it out awkwardly.
#pragma once

#include "verify/case.h"

namespace twinbit::detail {

AnyArray generate(const Operand& operand, Random& random);

/// Where an array's elements lie within a buffer of bytes.
struct Arrangement {
  Type type;
  Shape shape;
  Strides strides;
  int64_t byte_offset;
  int64_t buffer_bytes;

  AnyView view_in(const AnyView& bytes) const {
    return {bytes.buffer(), byte_offset, type, shape, strides};
  }
};

enum class Tidiness {
  packed,
  padded,     ///< Gaps between rows and planes, and any alignment.
  scrambled,  ///< Also gaps between elements, and axes reordered or reversed.
};

/// With `guard_bytes`, a multiple of 64, before and after the elements.
Arrangement arrange(const AnyView& like, Tidiness tidiness, int64_t guard_bytes, Random& random);

}  // namespace twinbit::detail
