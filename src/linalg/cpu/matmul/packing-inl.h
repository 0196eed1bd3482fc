// Turns lines of elements into words, laid out as the kernel reads them. Terms past the end of a
// line are 0; only integers have any, as a float's word is one term.
#if defined(TWINBIT_MATMUL_PACKING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TWINBIT_MATMUL_PACKING_INL_H
#undef TWINBIT_MATMUL_PACKING_INL_H
#else
#define TWINBIT_MATMUL_PACKING_INL_H
#endif

#include <algorithm>

#include "linalg/cpu/matmul/edges-inl.h"
#include "linalg/cpu/matmul/method.h"

HWY_BEFORE_NAMESPACE();
namespace twinbit::detail::HWY_NAMESPACE {

/// Takes `steps` words from each of as many rows as a vector has lanes, and stores a vector for
/// each step. Rows are read in whole blocks.
template <class Word>
HWY_NOINLINE void transpose_rows(const Word* rows, int64_t row_step, int64_t steps, Word* to,
                                 int64_t width) {
  constexpr int kSide = kSquareSide<Word>;
  for (int64_t step = 0; step < steps; step += kSide) {
    // Four squares make a cache line, so each asks for a quarter of the next rows.
    const int64_t next = kLanes<Word> + step / kSide % 4 * kLanes<Word> / 4;
    for (int row = 0; row < (kLanes<Word> + 3) / 4; ++row)
      prefetch_far(rows + step, (next + row) * row_step * int64_t{sizeof(Word)});
    Vec<Word> square[kSide];
    load_transposed(rows + step, row_step, square);
#pragma GCC unroll 4
    for (int row = 0; row < kSide; ++row) {
      if (step + row < steps) store(square[row], to + (step + row) * width);
    }
  }
}

/// Packs `Terms` elements to a word, and inverts the bits of `Flip`. Floats pass as integers.
template <class Element, int Terms, uint32_t Flip = 0>
class Packer {
 public:
  using Word = std::conditional_t<sizeof(Element) == 8, int64_t, int32_t>;

  /// Each row's words are adjacent, and are stored in whole vectors.
  static HWY_NOINLINE void to_rows(const OperandLines& lines, void* rows, int64_t row_words) {
    constexpr int kTerms = kWidth * Terms;
    const auto [first, line_step, term_step, count, terms, limb] = lines;
    for (int64_t line = 0; line < count; ++line) {
      const Element* from = static_cast<const Element*>(first) + line * line_step;
      Word* to = static_cast<Word*>(rows) + line * row_words;
      int64_t term = 0;
      for (; term_step == 1 && term + kTerms <= terms; term += kTerms, to += kWidth) {
        prefetch_far(from + term, kAheadLines * line_step * kElementBytes);
        store(words_along(from + term, limb), to);
      }
      if (Terms == 1 && term_step == 1 && term < terms) {
        store(load_first<Word>(from + term, terms - term), to);
        continue;
      }
      for (; term < terms; term += kTerms, to += kWidth) {
        Element gathered[kTerms] = {};
        for (int64_t at = 0; at < std::min<int64_t>(kTerms, terms - term); ++at)
          std::memcpy(gathered + at, from + (term + at) * term_step, sizeof(Element));
        store(words_along(gathered, limb), to);
      }
    }
  }

  static void to_panels(const OperandLines& lines, const Panels& panels) {
    if (lines.line_step == 1) return interleave(lines, panels);
    Word* panel = static_cast<Word*>(panels.first);
    for (int64_t top = 0; top < lines.count; top += panels.width, panel += panels.panel_words) {
      for (int64_t line = top; line < std::min(top + panels.width, lines.count); line += kWidth)
        transpose(lines, line, panel + (line - top), panels.width);
    }
  }

 private:
  static constexpr int kWidth = kLanes<Word>;
  static constexpr int kLimbBits = 8 * sizeof(Word) / Terms;
  static constexpr int64_t kElementBytes = sizeof(Element);
  static constexpr bool kIsCopy = sizeof(Element) * Terms == sizeof(Word);
  static constexpr int kAheadLines = 8;

  // The limb is the low bits of the result.
  static HWY_INLINE Vec<Word> limb_of(Vec<Word> values, Limb limb) {
    if constexpr (sizeof(Element) == 4 && Terms == 2) {
      if (limb == Limb::high) return hn::ShiftRight<16>(values + splat(0x8000));
    }
    return values;
  }

  static HWY_INLINE Vec<Word> flipped(Vec<Word> words) {
    return words ^ splat(static_cast<Word>(Flip));
  }

  static HWY_INLINE Vec<int16_t> narrowed(const int32_t* from, Limb limb) {
    return hn::ConcatEven(Tag<int16_t>(), bits_as<int16_t>(limb_of(load(from + kWidth), limb)),
                          bits_as<int16_t>(limb_of(load(from), limb)));
  }

  // Successive words of one line.
  static HWY_INLINE Vec<Word> words_along(const Element* from, Limb limb) {
    if constexpr (kIsCopy) {
      return flipped(bits_as<Word>(load(from)));
    } else if constexpr (sizeof(Element) == 1) {
      return bits_as<Word>(load_widened<int16_t>(from));
    } else if constexpr (Terms == 2) {
      return bits_as<Word>(narrowed(from, limb));
    } else {
      return flipped(bits_as<Word>(
          hn::ConcatEven(Tag<uint8_t>(), bits_as<uint8_t>(narrowed(from + 2 * kWidth, limb)),
                         bits_as<uint8_t>(narrowed(from, limb)))));
    }
  }

  // One word of each of `count` adjacent lines.
  static HWY_INLINE Vec<Word> words_across(const Element* from, int64_t term_step, int64_t terms,
                                           int64_t count, Limb limb) {
    Vec<Word> words = splat<Word>(0);
#pragma GCC unroll 4
    for (int term = 0; term < Terms; ++term) {
      if (term >= terms) break;
      const Element* row = from + term * term_step;
      prefetch_far(row, kAheadLines * Terms * term_step * kElementBytes);
      const Vec<Word> values = count >= kWidth ? load_as<Word>(row) : load_first<Word>(row, count);
      if constexpr (Terms == 1) {
        words = values;
      } else {
        words |= hn::ShiftLeftSame(limb_of(values, limb) & splat((1 << kLimbBits) - 1),
                                   term * kLimbBits);
      }
    }
    return flipped(words);
  }

  static HWY_INLINE void interleave(OperandLines lines, Panels panels) {
    for (int64_t term = 0; term < lines.terms; term += Terms) {
      const Element* from = static_cast<const Element*>(lines.first) + term * lines.term_step;
      Word* step = static_cast<Word*>(panels.first) + term / Terms * panels.width;
      int64_t at = 0;
      for (int64_t line = 0, in_panel = 0; line < lines.count; line += kWidth) {
        store(words_across(from + line, lines.term_step, lines.terms - term, lines.count - line,
                           lines.limb),
              step + at + in_panel);
        in_panel += kWidth;
        if (in_panel == panels.width) {
          in_panel = 0;
          at += panels.panel_words;
        }
      }
    }
  }

  // A vector's worth of lines, from `top` on. Unless they are words already, they go by the stack.
  static HWY_INLINE void transpose(const OperandLines& lines, int64_t top, Word* to,
                                   int64_t width) {
    constexpr int kStagedWords = 128;
    const Element* from = static_cast<const Element*>(lines.first) + top * lines.line_step;
    OperandLines part = lines;
    part.count = std::min<int64_t>(lines.count - top, kWidth);
    int64_t term = 0;
    if constexpr (Terms == 1) {
      if (part.count == kWidth && lines.term_step == 1) {
        term = lines.terms - lines.terms % kSquareSide<Word>;
        transpose_rows(from, lines.line_step, term, to, width);
      }
    }
    for (; term < lines.terms; term += part.terms) {
      HWY_ALIGN Word staged[kWidth * kStagedWords];
      part.first = from + term * lines.term_step;
      part.terms = std::min<int64_t>(lines.terms - term, kStagedWords * Terms);
      const int64_t steps = divide_up(part.terms, Terms);
      const int64_t row_words = divide_up(steps, kWidth) * kWidth;
      to_rows(part, staged, row_words);
      std::fill(staged + part.count * row_words, staged + kWidth * row_words, 0);
      transpose_rows(staged, row_words, steps, to + term / Terms * width, width);
    }
  }
};

}  // namespace twinbit::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
