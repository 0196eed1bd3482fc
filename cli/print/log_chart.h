// Line charts with two logarithmic axes, as SVG text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "print/chart.h"

namespace twinbit::cli {

struct Pen {
  std::string_view color;
  bool is_dashed = false;
};

struct LogLine {
  Pen pen;
  std::vector<ChartPoint> points;  ///< Above 0 on both axes.
};

/// A circle on a point, with a rule up to its label.
struct LogMark {
  Pen pen;
  ChartPoint point;
  std::string label;
};

/// Both axes span whole powers of ten around the lines, of which one at least has a point.
struct LogChart {
  double left = 0, top = 0, width = 0, height = 0;  ///< Of the frame; the labels lie outside it.
  std::string title;
  std::string x_label;
  std::string (*x_text)(double) = nullptr;  ///< How a value of that axis is written.
  std::string (*y_text)(double) = nullptr;
  std::vector<LogLine> lines;
  std::vector<LogMark> marks;
};

/// The chart's elements, for an `<svg>` to hold.
std::string svg_of(const LogChart& chart);
/// A line of a legend: a short stroke of the pen, then the text.
std::string svg_legend_entry(double x, double y, const Pen& pen, std::string_view text);

}  // namespace twinbit::cli
