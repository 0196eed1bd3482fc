// Copies an operand of any strides into the panels that tiles.comp reads, padded with zeros, and
// marks the strips that have a float which is not plain. A group turns a square of 32 lines by 32
// words in shared memory, so that both its loads and its stores are of neighbours.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linalg/vulkan/matmul/matrices.glsl"

const int kSide = 32;
const int kApart = kThreads / kSide;
const int kTurns = kSide / kApart;

// As `PackWork`.
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  OperandLines source;
  Marks marks;
  int64_t panels;
  int lines;
  int k;
  int words;
  int panel_lines;
  int strip_lines;
};

shared Bits square[kSide][kSide + 1];

// Past the end, the last term is loaded and dropped: loads with no branch are in flight together.
Bits load_term(int64_t line, int64_t step, int term, int k) {
  const Bits loaded = load_operand(line + min(term, k - 1) * step);
  return term < k ? loaded : Bits(0);
}

Bits load_word(int64_t line, int64_t step, int word, int k) {
  if (kArithmetic != kInt8Dots) return load_term(line, step, word, k);
  Bits bytes = 0;
  [[unroll]] for (int i = 0; i < 4; ++i)
    bytes |= (load_term(line, step, 4 * word + i, k) & 0xff) << 8 * i;
  return bytes;
}

void main() {
  uint group;
  Work work = Work(find_work(group));
  const OperandLines source = work.source;
  const int lines = work.lines;
  const int k = work.k;
  const int words = work.words;
  const int panel_lines = work.panel_lines;
  const int panel_count = divide_up(lines, panel_lines);
  const uint across = panel_count * panel_lines / kSide;
  const uint down = divide_up(words, kSide);
  const int first_line = int(group % across) * kSide;
  const int first_word = int(group / across % down) * kSide;
  const int batch = int(group / across / down);
  const int lane = int(gl_LocalInvocationIndex) % kSide;
  const int rank = int(gl_LocalInvocationIndex) / kSide;

  // OperandLines past the last repeat it. Their sums are never stored.
  const bool goes_along = abs(source.step) <= abs(source.line_step);
  [[unroll]] for (int turn = 0; turn < kTurns; ++turn) {
    const int line = goes_along ? rank + turn * kApart : lane;
    const int word = goes_along ? lane : rank + turn * kApart;
    const int64_t start = start_of(source, batch, min(first_line + line, lines - 1));
    square[word][line] = load_word(start, source.step, first_word + word, k);
  }
  barrier();

  const int line = first_line + lane;
  const int panel = batch * panel_count + first_line / panel_lines;
  const int first = (panel * words + first_word) * panel_lines + first_line % panel_lines + lane;
  const int64_t packed = work.panels + first * kBytes;
  bool is_plain = true;
  [[unroll]] for (int turn = 0; turn < kTurns; ++turn) {
    const int word = rank + turn * kApart;
    const Bits bits = square[word][lane];
    if (first_word + word < words)
      Element(uint64_t(packed + word * panel_lines * kBytes)).value = bits;
    is_plain = is_plain_operand(bits) && is_plain;
  }
  if (kIsFloat && !is_plain && line < lines) {
    const Marks marks = work.marks;
    atomicExchange(mark_of(marks, batch, line / work.strip_lines).value, marks.stamp);
    atomicExchange(Word(uint64_t(marks.any)).value, marks.stamp);
  }
}
