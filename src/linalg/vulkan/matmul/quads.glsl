// Four terms of a sum at a time, for the shaders that read the operands where they lie.

// Zeros follow the first `count`. They change neither an integer sum nor a plain one, which is
// never -0.
Quad load_some(int64_t address, int64_t step, int count) {
  Quad quad = Quad(0);
  [[unroll]] for (int i = 0; i < 4; ++i) {
    if (i < count) quad[i] = load_operand(address);
    address += step;
  }
  return quad;
}

bool are_plain(Quad quad) {
  bool all_are = true;
  [[unroll]] for (int i = 0; i < 4; ++i) all_are = is_plain_operand(quad[i]) && all_are;
  return all_are;
}

bool suits_hardware(bool has_plain_operands, Bits sum) {
  if (!kIsFloat) return true;
  return kArithmetic == kFloatsByHardware && has_plain_operands && is_plain_start(sum);
}

Bits multiply_add(Bits a, Bits b, Bits sum) {
#if BITS == 32
  if (!kIsFloat) return a * b + sum;
  precise float result = fma(uintBitsToFloat(a), uintBitsToFloat(b), uintBitsToFloat(sum));
  return floatBitsToUint(result);
#elif defined(HAS_DOUBLES)
  precise double result =
      fma(uint64BitsToDouble(a), uint64BitsToDouble(b), uint64BitsToDouble(sum));
  return doubleBitsToUint64(result);
#else
  return fma_by_integers(a, b, sum);
#endif
}

Bits add_by_hardware(Quad a, Quad b, Bits sum) {
  [[unroll]] for (int i = 0; i < 4; ++i) sum = multiply_add(a[i], b[i], sum);
  return sum;
}

// No more than `count` terms, as this sum may be -0.
Bits add_by_integers(Quad a, Quad b, int count, Bits sum) {
  [[dont_unroll]] for (int left = min(count, 4); left > 0; --left) {
    sum = fma_by_integers(a.x, b.x, sum);
    a = a.yzwx;
    b = b.yzwx;
  }
  return sum;
}
