// `matmul` for few entries with long sums, and for floats that tiles.comp cannot vouch for. A group
// makes a strip of 8 x 16 entries, each in one thread. All its threads fetch the next stretch of
// terms, even if the product has one row, so that many loads are in flight. They look at what they
// fetched, and only a stretch with an operand that is not plain is added by way of integers.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linalg/vulkan/matmul/matrices.glsl"
#include "linalg/vulkan/matmul/quads.glsl"

layout(constant_id = 2) const int kQuads = 32;  // Of each line, in a stretch.
const int kDepth = 4 * kQuads;

// As `StripsWork`.
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  Product product;
  Marks row_marks;
  Marks column_marks;
  int carries;
  int groups;
};

// The rows of a, then the columns of b. The spare quad puts each line in other banks.
shared Quad stretch[kStripRows + kStripColumns][kQuads + 1];
shared int last_odd_stretch;

// A thread's share of one operand: quads of one line, as far apart as that has fetchers.
struct Share {
  int64_t next;
  int64_t step;
  int line;
  int first_quad;
  bool is_inside;
};

const int kRowFetchers = kThreads / kStripRows;
const int kColumnFetchers = kThreads / kStripColumns;
const int kRowTurns = kQuads / kRowFetchers;
const int kColumnTurns = kQuads / kColumnFetchers;
Quad fetched[kRowTurns + kColumnTurns];

// Neighbouring threads go along whichever axis has the shorter step.
Share share_of(OperandLines lines, int batch, int first_line, int line_count, int strip_lines) {
  const int thread = int(gl_LocalInvocationIndex);
  const int fetchers = kThreads / strip_lines;
  const bool goes_along = abs(lines.step) <= abs(lines.line_step) || line_count == 1;
  const int line = goes_along ? thread / fetchers : thread % strip_lines;
  const int quad = goes_along ? thread % fetchers : thread / strip_lines;
  const int64_t next = start_of(lines, batch, first_line + line) + 4 * quad * lines.step;
  return Share(next, lines.step, line, quad, first_line + line < line_count);
}

// Into `fetched`, from `slot` on. The line has `terms` left. There is no short cut for a whole
// stretch: where two ways meet, NVIDIA's compiler waits for the loads.
void fetch(inout Share share, int slot, int turns, int terms) {
  const int apart = kDepth / turns;
  const int count = share.is_inside ? terms - 4 * share.first_quad : 0;
  [[unroll]] for (int turn = 0; turn < turns; ++turn) {
    fetched[slot + turn] = load_some(share.next, share.step, count - turn * apart);
    share.next += apart * share.step;
  }
}

// Returns whether all of it is plain.
bool publish(Share share, int slot, int turns, int first_line) {
  if (!share.is_inside) return true;
  bool is_plain = true;
  [[unroll]] for (int turn = 0; turn < turns; ++turn) {
    const Quad quad = fetched[slot + turn];
    stretch[first_line + share.line][share.first_quad + turn * (kQuads / turns)] = quad;
    is_plain = are_plain(quad) && is_plain;
  }
  return is_plain;
}

Bits add_stretch(int a_line, int b_line, int terms, bool is_plain, Bits sum) {
  if (!suits_hardware(is_plain, sum)) {
    for (int quad = 0; 4 * quad < terms; ++quad)
      sum = add_by_integers(stretch[a_line][quad], stretch[b_line][quad], terms - 4 * quad, sum);
    return sum;
  }
  const int kRun = 8;
  for (int first = 0; 4 * first < terms; first += kRun) {
    [[unroll]] for (int i = 0; i < kRun; ++i)
      sum = add_by_hardware(stretch[a_line][first + i], stretch[b_line][first + i], sum);
  }
  return kIsFloat ? with_positive_zero(sum) : sum;
}

void make_strip(Product p, bool carries, int batch, int top, int left, inout int stretches) {
  Share a = share_of(p.a, batch, top, p.m, kStripRows);
  Share b = share_of(p.b, batch, left, p.n, kStripColumns);
  const int row = int(gl_LocalInvocationIndex) / kStripColumns;
  const int column = int(gl_LocalInvocationIndex) % kStripColumns;
  const bool is_inside = row < min(p.m - top, kStripRows) && left + column < p.n;
  Element result = Element(uint64_t(start_of(p.c, batch, top + row) + (left + column) * p.c.step));
  Bits sum = carries && is_inside ? result.value : Bits(0);

  // Each trip fetches one stretch while it adds the one before.
  for (int first = -kDepth;; first += kDepth) {
    const int later_terms = p.k - first - kDepth;
    fetch(a, 0, kRowTurns, later_terms);
    fetch(b, kRowTurns, kColumnTurns, later_terms);
    if (first >= 0 && is_inside) {
      const bool is_plain = last_odd_stretch != stretches;
      sum = add_stretch(row, kStripRows + column, min(p.k - first, kDepth), is_plain, sum);
    }
    if (later_terms <= 0) break;
    ++stretches;
    barrier();
    const bool is_a_plain = publish(a, 0, kRowTurns, 0);
    const bool is_b_plain = publish(b, kRowTurns, kColumnTurns, kStripRows);
    if (kArithmetic == kFloatsByHardware && !(is_a_plain && is_b_plain))
      atomicMax(last_odd_stretch, stretches);
    barrier();
  }
  if (is_inside) result.value = sum;
}

// With no marks, all is to be made. lavapipe 26 may carry out a load that no thread reaches, so
// the address is a valid one even then.
bool is_wanted(Work work, Word mark) {
  const bool repairs = work.row_marks.any != 0;
  const uint found = Word(repairs ? uint64_t(mark) : uint64_t(work)).value;
  return !repairs || found == work.row_marks.stamp;
}

void main() {
  uint strip;
  Work work = Work(find_work(strip));
  if (!is_wanted(work, Word(uint64_t(work.row_marks.any)))) return;
  if (gl_LocalInvocationIndex == 0) last_odd_stretch = 0;

  const Product p = work.product;
  const uint across = divide_up(p.n, kStripColumns);
  const uint down = divide_up(p.m, kStripRows);
  int stretches = 0;
  do {
    const int x = int(strip % across);
    const int y = int(strip / across % down);
    const int batch = int(strip / across / down);
    if (is_wanted(work, mark_of(work.row_marks, batch, y)) ||
        is_wanted(work, mark_of(work.column_marks, batch, x))) {
      make_strip(p, work.carries != 0, batch, y * kStripRows, x * kStripColumns, stretches);
    }
    strip += work.groups;
  } while (strip < p.batches * down * across);
}
