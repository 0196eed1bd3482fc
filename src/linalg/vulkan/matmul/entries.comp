// `matmul` for short sums and tiny matrices: a thread makes one entry, and shares nothing. Floats
// go to the hardware four terms at a time, if those and the sum so far are plain.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linalg/vulkan/matmul/matrices.glsl"
#include "linalg/vulkan/matmul/quads.glsl"

// As `EntriesWork`.
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  Product product;
  int carries;
};

void main() {
  uint group;
  Work work = Work(find_work(group));
  const Product p = work.product;
  const uint entry = group * kThreads + gl_LocalInvocationIndex;
  const uint line = entry / p.n;
  const int batch = int(line / p.m);
  if (batch >= p.batches) return;
  const int row = int(line) - batch * p.m;
  const int column = int(entry - line * p.n);

  int64_t next_a = start_of(p.a, batch, row);
  int64_t next_b = start_of(p.b, batch, column);
  Element result = Element(uint64_t(start_of(p.c, batch, row) + column * p.c.step));
  Bits sum = work.carries != 0 ? result.value : Bits(0);
  for (int terms = p.k; terms > 0; terms -= 4) {
    const Quad a = load_some(next_a, p.a.step, terms);
    const Quad b = load_some(next_b, p.b.step, terms);
    next_a += 4 * p.a.step;
    next_b += 4 * p.b.step;
    if (suits_hardware(all(bvec2(are_plain(a), are_plain(b))), sum)) {
      sum = add_by_hardware(a, b, sum);
      if (kIsFloat) sum = with_positive_zero(sum);
    } else {
      sum = add_by_integers(a, b, terms, sum);
    }
  }
  result.value = sum;
}
