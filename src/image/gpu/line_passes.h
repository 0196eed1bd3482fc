// How a long filter is cut up on a GPU, whichever API runs it.
//
// Tiles that do both axes at once filter the rows that they share again and again, and a strong
// shrink leaves too few of them. So such a filter goes in two passes. Each filters along lines that
// lie in a row in memory, and writes them transposed, which makes the second pass the first again.
#pragma once

#include "image/filter_passes.h"

namespace twinbit::detail {

/// Parallel lines of pixels in each plane. Steps are in bytes.
struct PixelLines {
  std::byte* first;
  int64_t plane_step;
  int64_t line_step;
  int64_t pixel_step;  ///< Along a line.
  int64_t channel_step;
  int64_t first_pixel;  ///< The number that the filter's axis gives to the pixel at `first`.
};

/// A group of threads has a team for each run of outputs, and each team has all the group's lines.
struct LineCut {
  static constexpr int kTeamThreads = 32;
  static constexpr int kTeams = 4;
  static constexpr int kThreads = kTeamThreads * kTeams;
  /// The inputs of each line that a group holds at a time.
  static constexpr int kRoundPixels = 16;
  static constexpr int kLongRun = 8;

  /// A thread takes as many as have four samples.
  static constexpr int lines_of_thread(int channels) { return 4 / channels; }

  int32_t first_output;
  int32_t end_output;
  int32_t lines;
  uint32_t output_tiles;
  uint32_t line_tiles;
  int32_t premultiplies;
  int32_t unpremultiplies;
};

struct LinePass {
  PixelLines source;
  PixelLines result;
  LineCut cut;
  const FilterAxis* axis;
  Type type;
  int channels;
  int run;  ///< The neighbouring outputs that a thread makes: `kLongRun`, or 1 in a shrink.
  int64_t groups;
};

/// About how many inputs lie between two outputs.
int64_t step_of(const FilterAxis& axis);

/// For samples wider than a byte.
inline constexpr int kLeastTapsOfLines = 9;

/// Lines take launches of their own, so in a batch they pay only for a good deal of work.
bool pays_by_lines(const PlanePass& pass, int least_taps, bool is_in_batch);

/// Calls `run` for each pass in turn, some planes or a band of columns at a time, through scratch
/// that a large card's cache holds.
void filter_by_lines(Queue& queue, const PlanePass& pass, FunctionRef<void(const LinePass&)> run);

}  // namespace twinbit::detail
