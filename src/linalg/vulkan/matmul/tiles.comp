// `matmul` for large products, from the panels of pack.comp. A group makes a tile, of which each
// thread keeps a block in registers. Panels pass through two stages of shared memory: one is filled
// while the other is multiplied. Each entry takes its terms in order, by the hardware's fma, which
// is exact for plain operands; strips.comp then makes the entries that had others again.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linalg/vulkan/matmul/matrices.glsl"

#if defined(HAS_DOUBLES)
#define Vector dvec2
#define from_bits uint64BitsToDouble
#define to_bits(sum) with_positive_zero(doubleBitsToUint64(sum))
#elif defined(HAS_FLOATS)
#define Vector vec4
#define from_bits uintBitsToFloat
#define to_bits(sum) with_positive_zero(floatBitsToUint(sum))
#else
#define Vector ivec4
#define from_bits int
#define to_bits uint
#endif

#ifdef HAS_DOTS
#extension GL_EXT_spirv_intrinsics : require
// OpSDot, of four bytes in a word. Unlike OpSDotAccSat, it leaves the sum to wrap.
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"],
                  capabilities = [6018, 6019], id = 4450)
int dot_of_bytes(int a, int b, spirv_literal int format);
#endif

Vector multiply_add(Vector a, Vector b, Vector sums) {
#if defined(HAS_DOUBLES) || defined(HAS_FLOATS)
  precise Vector result = fma(a, b, sums);
  return result;
#elif defined(HAS_DOTS)
  [[unroll]] for (int i = 0; i < 4; ++i) sums[i] += dot_of_bytes(a[i], b[i], 0);
  return sums;
#else
  return a * b + sums;
#endif
}

// As `TileShape`.
layout(constant_id = 2) const int kThreadsAcross = 8;
layout(constant_id = 3) const int kBlockRows = 8;
layout(constant_id = 4) const int kBlockColumns = 8;
layout(constant_id = 5) const int kDepth = 8;

// Sizes in vectors.
const int kWidth = 16 / kBytes;
const int kThreadsDown = kThreads / kThreadsAcross;
const int kBlockDown = kBlockRows / kWidth;
const int kBlockAcross = kBlockColumns / kWidth;
const int kTileDown = kThreadsDown * kBlockDown;
const int kTileAcross = kThreadsAcross * kBlockAcross;
const int kStageOfA = kDepth * kTileDown;
const int kStageOfB = kDepth * kTileAcross;
const int kTurnsOfA = kStageOfA / kThreads;
const int kTurnsOfB = kStageOfB / kThreads;

// As `TilesWork`. The lines of a and b are panels.
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  Product product;
  int carries;
};

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Vectors { Vector at[]; };

shared Vector stages_of_a[2 * kStageOfA];
shared Vector stages_of_b[2 * kStageOfB];

Vector fetched_a[kTurnsOfA];
Vector fetched_b[kTurnsOfB];
Vector sums[kBlockRows * kBlockAcross];

// A block's vectors lie a row of threads apart, so that neighbours read neighbouring banks.
int thread;
int thread_x;
int thread_y;

void fetch(int64_t a, int64_t b) {
  [[unroll]] for (int turn = 0; turn < kTurnsOfA; ++turn)
    fetched_a[turn] = Vectors(uint64_t(a + 16 * turn * kThreads)).at[0];
  [[unroll]] for (int turn = 0; turn < kTurnsOfB; ++turn)
    fetched_b[turn] = Vectors(uint64_t(b + 16 * turn * kThreads)).at[0];
}

void publish(int stage) {
  [[unroll]] for (int turn = 0; turn < kTurnsOfA; ++turn)
    stages_of_a[stage * kStageOfA + turn * kThreads + thread] = fetched_a[turn];
  [[unroll]] for (int turn = 0; turn < kTurnsOfB; ++turn)
    stages_of_b[stage * kStageOfB + turn * kThreads + thread] = fetched_b[turn];
}

// The operands of the term that is being added, and of the next.
Vector column_of_a[2][kBlockDown];
Vector row_of_b[2][kBlockAcross];

void read_term(int stage, int term) {
  const int a = stage * kStageOfA + thread_y;
  const int b = stage * kStageOfB + thread_x;
  [[unroll]] for (int y = 0; y < kBlockDown; ++y)
    column_of_a[term & 1][y] = stages_of_a[a + (term * kTileDown + y * kThreadsDown)];
  [[unroll]] for (int x = 0; x < kBlockAcross; ++x)
    row_of_b[term & 1][x] = stages_of_b[b + (term * kTileAcross + x * kThreadsAcross)];
}

void add_term(int term) {
  [[unroll]] for (int row = 0; row < kBlockRows; ++row) {
    const Vector a = Vector(column_of_a[term & 1][row / kWidth][row % kWidth]);
    [[unroll]] for (int x = 0; x < kBlockAcross; ++x) {
      const int at = row * kBlockAcross + x;
      sums[at] = multiply_add(a, row_of_b[term & 1][x], sums[at]);
    }
  }
}

void add_panels(int64_t a, int64_t b, int words) {
  a += 16 * thread;
  b += 16 * thread;
  fetch(a, b);
  publish(0);
  barrier();
  read_term(0, 0);
  int stage = 0;
  for (int left = words; left > 0; left -= kDepth) {
    // The last trip fetches its own stage again, which costs less than a branch.
    a += left > kDepth ? 16 * kStageOfA : 0;
    b += left > kDepth ? 16 * kStageOfB : 0;
    fetch(a, b);
    [[unroll]] for (int term = 0; term < kDepth - 1; ++term) {
      read_term(stage, term + 1);
      add_term(term);
    }
    stage ^= 1;
    publish(stage);
    barrier();
    read_term(stage, 0);
    add_term(kDepth - 1);
  }
}

// `count` is how many columns the row has from here on.
Vector load_sums(int64_t address, int64_t step, int count) {
  Vector loaded = Vector(0);
  [[unroll]] for (int i = 0; i < kWidth; ++i) {
    if (i < count) loaded[i] = from_bits(Element(uint64_t(address + i * step)).value);
  }
  return loaded;
}

void store_sums(int64_t address, int64_t step, int count, Vector stored) {
  [[unroll]] for (int i = 0; i < kWidth; ++i) stored[i] = from_bits(to_bits(stored[i]));
  if (count >= kWidth && step == kBytes && (int(address) & 15) == 0) {
    Vectors(uint64_t(address)).at[0] = stored;
    return;
  }
  [[unroll]] for (int i = 0; i < kWidth; ++i) {
    if (i < count) Element(uint64_t(address + i * step)).value = to_bits(stored[i]);
  }
}

// Between the registers and the product. `tile` is (x, y, batch).
void move_block(Work work, ivec3 tile, bool stores) {
  const OperandLines c = work.product.c;
  const int top = (tile.y * kTileDown + thread_y) * kWidth;
  const int left = (tile.x * kTileAcross + thread_x) * kWidth;
  const int rows = work.product.m - top;
  const int columns = work.product.n - left;
  const int64_t corner = start_of(c, tile.z, top) + left * c.step;
  [[unroll]] for (int row = 0; row < kBlockRows; ++row) {
    const int down = row / kWidth * kThreadsDown * kWidth + row % kWidth;
    [[unroll]] for (int x = 0; x < kBlockAcross; ++x) {
      const int across = x * kThreadsAcross * kWidth;
      const int64_t address = corner + down * c.line_step + across * c.step;
      const int count = down < rows ? columns - across : 0;
      if (stores) {
        store_sums(address, c.step, count, sums[row * kBlockAcross + x]);
      } else {
        sums[row * kBlockAcross + x] = load_sums(address, c.step, count);
      }
    }
  }
}

void main() {
  uint group;
  Work work = Work(find_work(group));
  thread = int(gl_LocalInvocationIndex);
  thread_x = int(gl_LocalInvocationIndex % kThreadsAcross);
  thread_y = int(gl_LocalInvocationIndex / kThreadsAcross);
  const uint across = divide_up(work.product.n, kTileAcross * kWidth);
  const uint down = divide_up(work.product.m, kTileDown * kWidth);
  const ivec3 tile = ivec3(group % across, group / across % down, group / across / down);

  [[unroll]] for (int i = 0; i < kBlockRows * kBlockAcross; ++i) sums[i] = Vector(0);
  if (work.carries != 0) move_block(work, tile, false);
  add_panels(start_of(work.product.a, tile.z, tile.y), start_of(work.product.b, tile.z, tile.x),
             work.product.k);
  move_block(work, tile, true);
}
