// The integer box blur's sums, and their division. SUM_BITS is 32 or 64.

#if SUM_BITS == 32
#define Sum uint
#define SignedSum int
#else
#define Sum uint64_t
#define SignedSum int64_t
#endif

// High by about 2^-18, which is more than any device's errors of rounding take away again.
float high_reciprocal(Sum divisor) { return 1.000004 / float(divisor); }

// Exact for quotients below 2^16: the estimate is the quotient or one more, and the remainder tells.
uint divide(Sum dividend, Sum divisor, float reciprocal) {
  precise float product = float(dividend) * reciprocal;
  const uint estimate = uint(product);
  return estimate + uint(SignedSum(dividend - estimate * divisor) >> SUM_BITS - 1);
}
