// Line charts as SVG text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace twinbit::cli {

struct ChartPoint {
  double x = 0, y = 0;
};

struct ChartLine {
  std::string_view color;
  std::vector<ChartPoint> points;
};

struct Chart {
  double left = 0, top = 0, width = 0, height = 0;  ///< Of the frame; the labels lie outside it.
  std::string title;
  std::string x_label;  ///< If empty, that axis has no numbers either.
  /// A map has one scale for both axes, y downwards, and a dot where each line ends.
  bool is_map = false;
  double least_span = 1;  ///< Keeps mere rounding from looking like motion.
  std::vector<ChartLine> lines;
};

/// The chart's elements, for an `<svg>` to hold.
std::string svg_of(const Chart& chart);
/// A `<text>` element. `attributes` are as in `fill="red"`.
std::string svg_text(double x, double y, std::string_view text, std::string_view attributes = {});
/// A whole file's text: `elements` on white.
std::string svg_document(double width, double height, std::string_view elements);

}  // namespace twinbit::cli
