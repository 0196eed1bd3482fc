#include "print/log_chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace twinbit::cli {
namespace {

constexpr double kLeastLabelGap = 34;
constexpr double kMarkPitch = 14, kMarkWidth = 36;

/// Maps the values from 10^least to 10^most to a run of pixels.
struct LogAxis {
  int least = 0, most = 0;
  double first_pixel = 0, pixels = 0;  ///< `pixels` is negative for an axis that points up.

  double decade_pixels() const { return pixels / (most - least); }
  double pixel(double value) const {
    return first_pixel + (std::log10(value) - least) * decade_pixels();
  }
};

LogAxis axis_around(const LogChart& chart, double ChartPoint::* value, double first_pixel,
                    double pixels) {
  double least = std::numeric_limits<double>::max();
  double most = 0;
  for (const LogLine& line : chart.lines) {
    for (const ChartPoint& point : line.points) {
      least = std::min(least, point.*value);
      most = std::max(most, point.*value);
    }
  }
  const auto first = static_cast<int>(std::floor(std::log10(least)));
  const auto last = static_cast<int>(std::ceil(std::log10(most)));
  return {first, std::max(last, first + 1), first_pixel, pixels};
}

std::string stroke_of(const Pen& pen) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="1.8"{})", pen.color,
                     pen.is_dashed ? R"( stroke-dasharray="5 3")" : "");
}

std::string svg_of_grid(const LogChart& chart, const LogAxis& across, const LogAxis& up) {
  const double bottom = chart.top + chart.height;
  std::string rules;
  std::string labels = svg_text(chart.left, chart.top - 8, chart.title, R"(font-weight="bold")");
  const auto label_step = static_cast<int>(std::ceil(kLeastLabelGap / across.decade_pixels()));
  for (int power = across.least; power <= across.most; ++power) {
    const double tick = std::pow(10., power);
    rules += fmt::format("M{:.1f} {}v{}", across.pixel(tick), chart.top, chart.height);
    if (power % label_step != 0) continue;
    labels += svg_text(across.pixel(tick), bottom + 15, chart.x_text(tick),
                       R"(text-anchor="middle" font-size="11" fill="#555")");
  }
  for (int power = up.least; power <= up.most; ++power) {
    const double tick = std::pow(10., power);
    rules += fmt::format("M{} {:.1f}h{}", chart.left, up.pixel(tick), chart.width);
    labels += svg_text(chart.left - 5, up.pixel(tick) + 4, chart.y_text(tick),
                       R"(text-anchor="end" font-size="11" fill="#555")");
  }
  labels += svg_text(chart.left + chart.width / 2, bottom + 31, chart.x_label,
                     R"(text-anchor="middle" fill="#555")");
  return fmt::format(R"(<path d="{}" stroke="#e4e7eb"/>
<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="#9aa3ad"/>
{})",
                     rules, chart.left, chart.top, chart.width, chart.height, labels);
}

/// The dots show where the values are, also of a line that has only one.
std::string svg_of_line(const LogLine& line, const LogAxis& across, const LogAxis& up) {
  std::string points;
  std::string dots;
  for (const ChartPoint& point : line.points) {
    const double x = across.pixel(point.x), y = up.pixel(point.y);
    points += fmt::format("{:.1f},{:.1f} ", x, y);
    dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="1.6"/>)", x, y);
  }
  return fmt::format("<polyline {} points=\"{}\"/>\n<g fill=\"{}\">{}</g>\n", stroke_of(line.pen),
                     points, line.pen.color, dots);
}

/// Rising lines leave the top left free. Labels step down into it from right to left, each on the
/// left of its rule, so that none meets another's rule or label.
std::string svg_of_marks(const LogChart& chart, const LogAxis& across, const LogAxis& up) {
  std::vector<LogMark> marks = chart.marks;
  std::ranges::sort(marks, std::greater(), [](const LogMark& mark) { return mark.point.x; });
  std::string svg;
  double baseline = chart.top + kMarkPitch;
  for (const LogMark& mark : marks) {
    const double x = across.pixel(mark.point.x), y = up.pixel(mark.point.y);
    svg += fmt::format(
        R"(<path d="M{0:.1f} {1:.1f}V{2:.1f}" stroke="{3}" stroke-width="0.8"/>)"
        R"(<circle cx="{0:.1f}" cy="{1:.1f}" r="4.5" fill="{4}" stroke="{3}" stroke-width="2"/>)",
        x, y, baseline - 9, mark.pen.color, mark.pen.is_dashed ? "white" : mark.pen.color);
    const bool has_room = x - chart.left > kMarkWidth;
    svg += svg_text(has_room ? x - 4 : x + 4, baseline, mark.label,
                    fmt::format(R"(fill="{}" font-size="11" font-weight="bold" stroke="white")"
                                R"( stroke-width="3" paint-order="stroke" text-anchor="{}")",
                                mark.pen.color, has_room ? "end" : "start"));
    baseline += kMarkPitch;
  }
  return svg;
}

}  // namespace

std::string svg_of(const LogChart& chart) {
  const LogAxis across = axis_around(chart, &ChartPoint::x, chart.left, chart.width);
  const LogAxis up = axis_around(chart, &ChartPoint::y, chart.top + chart.height, -chart.height);
  std::string svg = svg_of_grid(chart, across, up);
  for (const LogLine& line : chart.lines) svg += svg_of_line(line, across, up);
  return svg + svg_of_marks(chart, across, up);
}

std::string svg_legend_entry(double x, double y, const Pen& pen, std::string_view text) {
  return fmt::format(R"(<path d="M{} {}h21" {}/>)", x, y - 4, stroke_of(pen)) +
         svg_text(x + 28, y, text);
}

}  // namespace twinbit::cli
