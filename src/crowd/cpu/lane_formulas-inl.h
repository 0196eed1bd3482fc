// The crowd's formulas on SIMD lanes, a character in each. See formulas/scalars.h. This is included
// once for each target, by pose.cc alone.

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {
namespace {

constexpr int kWidth = kLanes<float>;

using posing::kMostScale;
using Truth = hn::Mask<Tag<float>>;

struct Real {
  Real() = default;
  HWY_INLINE Real(Vec<float> values) : lanes(values) {}
  HWY_INLINE Real(float value) : lanes(splat(value)) {}
  // GCC copies a trivial struct in 16-byte pieces, which then stall the load of a whole vector.
  Real(const Real& other) : lanes{other.lanes.raw} {}
  Real& operator=(const Real& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    lanes.raw = other.lanes.raw;
    return *this;
  }

  Vec<float> lanes;
};

struct Triple {
  Real x, y, z;
};

struct Quad {
  Real x, y, z, w;
};

HWY_INLINE Real operator+(Real a, Real b) {
  return hn::Add(a.lanes, b.lanes);
}
HWY_INLINE Real operator-(Real a, Real b) {
  return hn::Sub(a.lanes, b.lanes);
}
HWY_INLINE Real operator*(Real a, Real b) {
  return hn::Mul(a.lanes, b.lanes);
}
HWY_INLINE Real operator-(Real a) {
  return hn::Neg(a.lanes);
}
HWY_INLINE Truth operator<(Real a, Real b) {
  return hn::Lt(a.lanes, b.lanes);
}
HWY_INLINE Truth operator>(Real a, Real b) {
  return hn::Gt(a.lanes, b.lanes);
}
HWY_INLINE Truth operator==(Real a, Real b) {
  return hn::Eq(a.lanes, b.lanes);
}

HWY_INLINE Real pick(Truth condition, Real yes, Real no) {
  return hn::IfThenElse(condition, yes.lanes, no.lanes);
}

HWY_INLINE Triple pick(Truth condition, const Triple& yes, const Triple& no) {
  return {pick(condition, yes.x, no.x), pick(condition, yes.y, no.y), pick(condition, yes.z, no.z)};
}

HWY_INLINE Quad pick(Truth condition, const Quad& yes, const Quad& no) {
  return {pick(condition, yes.x, no.x), pick(condition, yes.y, no.y), pick(condition, yes.z, no.z),
          pick(condition, yes.w, no.w)};
}

HWY_INLINE Real inverse_root_seed(Real x) {
  return bits_as<float>(
      hn::Sub(splat(posing::kInverseRootBits), hn::ShiftRight<1>(bits_as<int32_t>(x.lanes))));
}

#pragma push_macro("TWINBIT_FORMULA")
#undef TWINBIT_FORMULA
#define TWINBIT_FORMULA [[maybe_unused]] HWY_INLINE
// clang-format off: each rests on those before it.
#include "crowd/formulas/rotations-inl.h"
#include "crowd/formulas/channels-inl.h"
// clang-format on

namespace matrices {
#include "crowd/formulas/matrix_frames-inl.h"
}

namespace compact {
#include "crowd/formulas/compact_frames-inl.h"
}
#pragma pop_macro("TWINBIT_FORMULA")

HWY_INLINE Triple in_all_lanes(const posing::Triple& a) {
  return {a.x, a.y, a.z};
}

HWY_INLINE Quad in_all_lanes(const posing::Quad& a) {
  return {a.x, a.y, a.z, a.w};
}

/// A Quad from each lane's own place. Whole loads and a transpose beat four gathers by far.
HWY_INLINE Quad load_quads(const uint8_t* const* places, ptrdiff_t offset) {
  Vec<uint8_t> parts[4];
#pragma GCC unroll 4
  for (int part = 0; part < 4; ++part)
    parts[part] = load_blocks(Tag<uint8_t>(), places + part, offset);
  transpose_words(parts);
  return {bits_as<float>(parts[0]), bits_as<float>(parts[1]), bits_as<float>(parts[2]),
          bits_as<float>(parts[3])};
}

template <class D>
HWY_INLINE void store_blocks(D tag, hn::Vec<D> blocks, uint8_t* first, ptrdiff_t block_bytes) {
  if constexpr (sizeof(blocks) == 16) {
    hn::Store(blocks, tag, first);
  } else {
    const hn::Half<D> half;
    store_blocks(half, hn::LowerHalf(half, blocks), first, block_bytes);
    store_blocks(half, hn::UpperHalf(half, blocks), first + sizeof(blocks) / 32 * block_bytes,
                 block_bytes);
  }
}

/// The reverse, to places that are `lane_bytes` apart.
HWY_INLINE void store_quads(const Quad& quad, uint8_t* first, ptrdiff_t lane_bytes) {
  Vec<uint8_t> parts[4] = {bits_as<uint8_t>(quad.x.lanes), bits_as<uint8_t>(quad.y.lanes),
                           bits_as<uint8_t>(quad.z.lanes), bits_as<uint8_t>(quad.w.lanes)};
  transpose_words(parts);
#pragma GCC unroll 4
  for (int part = 0; part < 4; ++part)
    store_blocks(Tag<uint8_t>(), parts[part], first + part * lane_bytes, 4 * lane_bytes);
}

}  // namespace
}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
