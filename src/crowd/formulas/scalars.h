// The crowd's formulas on plain floats: the definition, and CUDA's code.
//
// The files beside this one are written in what C++ and GLSL have in common, so that one text
// serves every back end. Whoever includes them first defines the names below. `Real` is a float, or
// SIMD lanes. They are not kernels, because posing needs what a kernel lacks: 64-bit time, loads
// that transpose, and memory whose size depends on the rig.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "core/portable.h"

#define TWINBIT_FORMULA TWINBIT_PORTABLE
#define TWINBIT_ALIGNED alignas(16)
#define TWINBIT_UNUSED [[maybe_unused]]
#define TWINBIT_LOAD(Type, table, word) read_as<Type>(table, word)

namespace twinbit::detail::posing {

using Real = float;
using Table = const int32_t*;

struct Triple {
  Real x, y, z;
};

struct TWINBIT_ALIGNED Quad {
  Real x, y, z, w;
};

using Rows = Quad*;

inline constexpr int32_t kInverseRootBits = 0x5f375a86;

TWINBIT_FORMULA Real pick(bool condition, Real yes, Real no) {
  return condition ? yes : no;
}

/// Within 3.5% of 1 / sqrt(x).
TWINBIT_FORMULA Real inverse_root_seed(Real x) {
  return std::bit_cast<float>(kInverseRootBits - (std::bit_cast<int32_t>(x) >> 1));
}

TWINBIT_FORMULA Table table_after(Table table, int64_t words) {
  return table + words;
}

template <class T>
TWINBIT_FORMULA T read_as(Table table, int word) {
#ifdef __CUDA_ARCH__
  return *reinterpret_cast<const T*>(table + word);
#else
  T value;
  std::memcpy(&value, table + word, sizeof value);
  return value;
#endif
}

// clang-format off: each rests on those before it.
#include "crowd/formulas/records-inl.h"
#include "crowd/formulas/rotations-inl.h"
#include "crowd/formulas/channels-inl.h"
#include "crowd/formulas/clock-inl.h"
#include "crowd/formulas/root_motion-inl.h"
#include "crowd/formulas/sampling-inl.h"
// clang-format on

namespace matrices {
#include "crowd/formulas/matrix_frames-inl.h"
}

namespace compact {
#include "crowd/formulas/compact_frames-inl.h"
}

static_assert(sizeof(Step) == kRecordWords * 4 && sizeof(CharacterRecord) == sizeof(Step) &&
              sizeof(LayerRecord) == sizeof(Step) && sizeof(ClipRecord) == sizeof(Step));

static_assert(offsetof(Step, level) == kStepLevelWord * sizeof(int));

/// `frame_of`, for code that serves both kinds of frame.
template <class Frame>
TWINBIT_FORMULA Frame frame_as(const Pose& pose) {
  if constexpr (sizeof(Frame) == sizeof(matrices::Frame)) {
    return matrices::frame_of(pose);
  } else {
    return compact::frame_of(pose);
  }
}

}  // namespace twinbit::detail::posing
