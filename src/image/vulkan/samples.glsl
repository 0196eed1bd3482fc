// The arithmetic of sample_math.h. A sample travels as an int: its value, or a float's bits. The
// shader defines kType.

const bool kIsFloat = kType == 8;
const bool kIsSigned = kType == 3;
const int kSampleBytes = kIsFloat ? 4 : kType == 0 ? 1 : 2;
const int kLeast = kIsSigned ? -32768 : 0;
const int kMost = kType == 0 ? 255 : kIsSigned ? 32767 : 65535;
const int kWeightBits = 22;
const int kInfinity = 0x7f800000;
const int kNan = 0x7fc00000;

int settle(int bits) {
  const int magnitude = bits & 0x7fffffff;
  return magnitude < 0x1f800000 ? 0 : magnitude > kInfinity ? kNan : bits;
}

int settle(float value) { return settle(floatBitsToInt(value)); }

int sample_of(uint bits) { return kIsFloat ? settle(int(bits)) : kIsSigned ? bitfieldExtract(int(bits), 0, 16) : int(bits); }

int load_sample(int64_t address) { return sample_of(load_bits(address, kSampleBytes)); }

// IEEE's quotient of two floats that are not subnormal, settled. A GPU's own division may be 2.5 ulp
// off, so it only serves as an estimate, which the remainder then makes exact.
int divide(int dividend, int divisor) {
  const int a = dividend & 0x7fffffff;
  const int b = divisor & 0x7fffffff;
  const int sign = (dividend ^ divisor) & ~0x7fffffff;
  if (a > kInfinity || b > kInfinity || (a == b && (a == 0 || a == kInfinity))) return kNan;
  if (a == kInfinity || b == 0) return sign | kInfinity;
  if (a == 0 || b == kInfinity) return 0;

  const int bottom = b & 0x7fffff | 0x800000;
  const int doubled = int((a & 0x7fffff) < (b & 0x7fffff));
  const int top = (a & 0x7fffff | 0x800000) << doubled;
  precise float reciprocal = 1 / float(bottom);
  precise float estimate = float(top << 4) * 1048576.0 * reciprocal;
  int quotient = int(estimate);
  precise float excess = float((top << 24) - quotient * bottom) * reciprocal + 0.25;
  quotient += int(floor(excess));
  quotient += ((top << 24) - quotient * bottom) >> 31;

  // The quotient has 25 bits. Its last decides the rounding, as no quotient is exactly half-way.
  const int exponent = (a >> 23) - (b >> 23) + 126 - doubled;
  if (exponent < 0) return 0;
  return exponent >= 254 ? sign | kInfinity : settle(sign | (exponent << 23) + (quotient + 1 >> 1));
}

int premultiply(int color, int alpha) {
  if (!kIsFloat) return int((uint(color) * uint(alpha) + kMost / 2) / kMost);
  precise float product = intBitsToFloat(color) * intBitsToFloat(alpha);
  return settle(product);
}

int unpremultiply(int color, int alpha) {
  if (alpha == 0) return color;
  if (kIsFloat) return divide(color, alpha);
  return color >= alpha ? kMost : int(kMost * uint(color) / uint(alpha));
}

// A weighted sum is the bits of a float, or the sums over the high and the low bytes of integers.
ivec2 start_sum() { return ivec2(0, kIsFloat ? 0 : 1 << kWeightBits - 1); }

void add_term(inout ivec2 sum, int weight, int value) {
  if (kIsFloat) {
    precise float total = intBitsToFloat(sum.x) + intBitsToFloat(weight) * intBitsToFloat(value);
    sum.x = floatBitsToInt(total);
  } else {
    sum += weight * ivec2(kSampleBytes == 1 ? 0 : value >> 8, value & 0xff);
  }
}

int result_of(ivec2 sum) {
  return kIsFloat ? settle(sum.x) : clamp(sum.x + (sum.y >> 8) >> kWeightBits - 8, kLeast, kMost);
}
