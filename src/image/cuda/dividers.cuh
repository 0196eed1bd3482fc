// Exact integer division by way of floats, for quotients below 2^16.
#pragma once

#include <cstdint>
#include <type_traits>

namespace twinbit::detail {

/// One instruction. The bits of a small integer, read as a float, are that many times the least
/// subnormal, so a product that rounds down leaves a whole number in the bits again. The reciprocal
/// is high by under 2^-23, which never carries a dividend below `kLimit` to the next quotient.
class SmallDivider {
 public:
  static constexpr uint32_t kLimit = 1u << 23;

  __device__ explicit SmallDivider(uint32_t divisor) {
    reciprocal_ = __frcp_ru(static_cast<float>(divisor));
  }

  __device__ uint32_t operator()(uint32_t dividend) const {
    return __float_as_uint(__fmul_rz(__uint_as_float(dividend), reciprocal_));
  }

 private:
  float reciprocal_;
};

/// The whole number nearest to an estimate is the quotient or one more, and the remainder's sign
/// tells which. The divisor leaves Sum's top bit clear.
template <class Sum>
class Divider {
 public:
  __device__ explicit Divider(Sum divisor) : minus_divisor_(-divisor) {
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal_) : "f"(static_cast<float>(divisor)));
  }

  __device__ uint32_t operator()(Sum dividend) const {
    const uint32_t nearest =
        __float_as_uint(fmaf(static_cast<float>(dividend), reciprocal_, 0x1p23f)) & 0x7fffff;
    const auto remainder =
        static_cast<std::make_signed_t<Sum>>(dividend + nearest * minus_divisor_);
    return nearest + static_cast<uint32_t>(remainder >> (8 * sizeof(Sum) - 1));
  }

 private:
  Sum minus_divisor_;
  float reciprocal_;
};

}  // namespace twinbit::detail
