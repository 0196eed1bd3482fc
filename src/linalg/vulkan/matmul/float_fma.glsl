// The IEEE fused multiply-add of floats of BITS bits, given as their bits, on any device; and when
// the hardware's can stand in for it.
#include "linalg/vulkan/float_sum.glsl"

const int kBias = int(kInfinity >> (kFractionBits + 1));

// Zero, or from 2^-40 up to 2^40 in size (2^-459 and 2^459 for doubles). A product of two is a
// multiple of the least normal number, and less than half the last place of the largest.
bool is_plain_operand(Bits x) {
  const int kReach = (kBias - 1) / 2 - kFractionBits;
  const Bits size = x & ~kSign;
  return size == 0 || size - Bits(kBias - kReach) * kLeastNormal < Bits(2 * kReach) * kLeastNormal;
}

// +0, or finite and so large that it is such a multiple too. Adding plain products to it never
// gives a subnormal, an infinity, a NaN or -0, so it does not matter how a device treats those.
bool is_plain_start(Bits sum) {
  const Bits size = sum & ~kSign;
  return sum == 0 || (size >= Bits(kFractionBits + 1) * kLeastNormal && size < kInfinity);
}

// A device need not keep the sign of zero, but that of a plain sum is known.
Bits with_positive_zero(Bits sum) { return sum == kSign ? Bits(0) : sum; }

struct Wide {
  Bits high;
  Bits low;
};

Wide wide_product(Bits a, Bits b) {
  const int kHalf = BITS / 2;
  const Bits kLow = (Bits(1) << kHalf) - 1;
  const Bits first = (a >> kHalf) * (b & kLow) + ((a & kLow) * (b & kLow) >> kHalf);
  const Bits second = (a & kLow) * (b >> kHalf) + (first & kLow);
  return Wide((a >> kHalf) * (b >> kHalf) + (first >> kHalf) + (second >> kHalf), a * b);
}

Wide wide_sum(Wide a, Wide b) {
  const Bits low = a.low + b.low;
  return Wide(a.high + b.high + Bits(low < a.low), low);
}

Wide negated(Wide x) { return wide_sum(Wide(~x.high, ~x.low), Wide(0, 1)); }

Wide shifted_left(Wide x, int count) {
  if (count >= BITS) x = Wide(x.low, 0);
  count &= BITS - 1;
  return Wide(x.high << count | x.low >> 1 >> (BITS - 1 - count), x.low << count);
}

// The lowest bit is set if anything was shifted out.
Bits shifted_right(Bits x, int count) { return x >> count | Bits(x >> count << count != x); }

Wide shifted_right(Wide x, int count) {
  count = min(count, 2 * BITS - 1);
  if (count >= BITS) x = Wide(0, x.high | Bits(x.low != 0));
  count &= BITS - 1;
  return Wide(x.high >> count, x.high << 1 << (BITS - 1 - count) | shifted_right(x.low, count));
}

// With the leading bit at BITS - 2, a subnormal's too. `size` is finite and not 0.
Bits significand_of(Bits size, out int exponent) {
  exponent = max(int(size >> kFractionBits), 1);
  const Bits significand = size - (Bits(exponent - 1) << kFractionBits);
  const int top = top_bit(significand);
  exponent -= kFractionBits - top;
  return significand << (BITS - 2 - top);
}

// The nearest float's size. `exponent` is that of bit 2 * BITS - 4, and `exact` is positive.
Bits rounded(Wide exact, int exponent) {
  const int top = exact.high != 0 ? BITS + top_bit(exact.high) : top_bit(exact.low);
  exponent += top - (2 * BITS - 4);
  exact = shifted_left(exact, 2 * BITS - 2 - top);
  const int dropped = min(BITS - 4 - kFractionBits + max(1 - exponent, 0), BITS - 1);
  const Bits quarters = shifted_right(exact.high | Bits(exact.low != 0), dropped);
  const Bits nearest = (quarters + 1 + (quarters >> 2 & 1)) >> 2;
  // The leading bit, and a carry from rounding, go on into the exponent.
  return min((Bits(clamp(exponent - 1, 0, 2 * kBias)) << kFractionBits) + nearest, kInfinity);
}

// The whole product and the addend are lined up in twice BITS bits. Both end in many zeros, so bits
// are shifted out only of a term that is too small to cancel the other.
Bits fma_by_integers(Bits a, Bits b, Bits c) {
  const Bits large = max(a & ~kSign, b & ~kSign);
  const Bits small = min(a & ~kSign, b & ~kSign);
  const Bits start = c & ~kSign;
  const Bits sign = (a ^ b) & kSign;
  const bool subtracts = (c & kSign) != sign;
  if (max(large, start) > kInfinity) return kNan;
  if (large == kInfinity)
    return small == 0 || (start == kInfinity && subtracts) ? kNan : sign | kInfinity;
  if (small == 0 || start == kInfinity) return start == 0 ? c & sign : c;

  int large_exponent;
  int small_exponent;
  const Wide product =
      wide_product(significand_of(large, large_exponent), significand_of(small, small_exponent));
  const int product_exponent = large_exponent + small_exponent - kBias;
  int addend_exponent = product_exponent;
  Wide addend = Wide(0, 0);
  if (start != 0) addend.high = significand_of(start, addend_exponent) >> 2;

  const int exponent = max(product_exponent, addend_exponent);
  addend = shifted_right(addend, exponent - addend_exponent);
  if (subtracts) addend = negated(addend);
  Wide sum = wide_sum(shifted_right(product, exponent - product_exponent), addend);
  if ((sum.high | sum.low) == 0) return Bits(0);
  const Bits flipped = sum.high & kSign;
  if (flipped != 0) sum = negated(sum);
  return (sign ^ flipped) | rounded(sum, exponent);
}
