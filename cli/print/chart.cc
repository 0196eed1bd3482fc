#include "print/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "print/terminal.h"

namespace twinbit::cli {
namespace {

/// Maps a range of values to a run of pixels.
struct Axis {
  double least = 0, most = 0;
  double first_pixel = 0, pixels = 0;  ///< `pixels` is negative for an axis that points up.

  double span() const { return most - least; }
  double pixel(double value) const { return first_pixel + (value - least) / span() * pixels; }
  void widen_to(double wider) {
    const double more = std::max(wider - span(), 0.) / 2;
    least -= more;
    most += more;
  }
};

Axis axis_around(const Chart& chart, double ChartPoint::* value, double first_pixel,
                 double pixels) {
  constexpr double kLargest = std::numeric_limits<double>::max();
  Axis axis{kLargest, -kLargest, first_pixel, pixels};
  for (const ChartLine& line : chart.lines) {
    for (const ChartPoint& point : line.points) {
      axis.least = std::min(axis.least, point.*value);
      axis.most = std::max(axis.most, point.*value);
    }
  }
  axis.widen_to(chart.least_span);
  return axis;
}

/// Multiples of 1, 2 or 5 times a power of ten, at least `gap` pixels apart.
std::vector<double> ticks_of(const Axis& axis, double gap) {
  const double least_step = axis.span() * gap / std::abs(axis.pixels);
  double power = 1e-6;
  while (5 * power < least_step) power *= 10;
  const double step = power * (power >= least_step ? 1 : 2 * power >= least_step ? 2 : 5);
  std::vector<double> ticks;
  for (int64_t count = std::llround(std::ceil(axis.least / step - 1e-9));
       static_cast<double>(count) <= axis.most / step + 1e-9; ++count) {
    ticks.push_back(static_cast<double>(count) * step);
  }
  return ticks;
}

std::string svg_of_grid(const Chart& chart, const Axis& across, const Axis& up) {
  const double bottom = chart.top + chart.height;
  std::string rules;
  std::string labels = svg_text(chart.left, chart.top - 7, chart.title, R"(font-weight="bold")");
  for (const double tick : ticks_of(across, 50)) {
    rules += fmt::format("M{:.1f} {}v{}", across.pixel(tick), chart.top, chart.height);
    if (chart.x_label.empty()) continue;
    labels += svg_text(across.pixel(tick), bottom + 16, fmt::format("{:.10g}", tick),
                       R"(text-anchor="middle")");
  }
  for (const double tick : ticks_of(up, chart.is_map ? 50 : 18)) {
    rules += fmt::format("M{} {:.1f}h{}", chart.left, up.pixel(tick), chart.width);
    labels += svg_text(chart.left - 6, up.pixel(tick) + 4, fmt::format("{:.10g}", tick),
                       R"(text-anchor="end")");
  }
  if (!chart.x_label.empty()) {
    labels += svg_text(chart.left + chart.width / 2, bottom + 34, chart.x_label,
                       R"(text-anchor="middle")");
  }
  return fmt::format(R"(<path d="{}" stroke="#e4e7eb"/>
<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="#9aa3ad"/>
{})",
                     rules, chart.left, chart.top, chart.width, chart.height, labels);
}

}  // namespace

std::string svg_of(const Chart& chart) {
  Axis across = axis_around(chart, &ChartPoint::x, chart.left, chart.width);
  Axis up = chart.is_map
                ? axis_around(chart, &ChartPoint::y, chart.top, chart.height)
                : axis_around(chart, &ChartPoint::y, chart.top + chart.height, -chart.height);
  up.widen_to(1.1 * up.span());
  if (chart.is_map) {
    const double scale = std::max(1.1 * across.span() / chart.width, up.span() / chart.height);
    across.widen_to(scale * chart.width);
    up.widen_to(scale * chart.height);
  }

  std::string svg = svg_of_grid(chart, across, up);
  for (const ChartLine& line : chart.lines) {
    svg +=
        fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="1.4" points=")", line.color);
    for (const ChartPoint& point : line.points) {
      svg += fmt::format("{:.1f},{:.1f} ", across.pixel(point.x), up.pixel(point.y));
    }
    svg += "\"/>\n";
    if (!chart.is_map) continue;
    svg +=
        fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"4\" fill=\"{}\"/>\n",
                    across.pixel(line.points.back().x), up.pixel(line.points.back().y), line.color);
  }
  return svg;
}

std::string svg_text(double x, double y, std::string_view text, std::string_view attributes) {
  std::string escaped;
  for (const char letter : plain_text(text)) {
    const bool is_markup = letter == '<' || letter == '>' || letter == '&';
    escaped += is_markup ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
  }
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes, escaped);
}

std::string svg_document(double width, double height, std::string_view elements) {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}")"
      R"( font-family="DejaVu Sans, Helvetica, Arial, sans-serif" font-size="12" fill="#222">
<rect width="{0}" height="{1}" fill="white"/>
{2}</svg>
)",
      width, height, elements);
}

}  // namespace twinbit::cli
