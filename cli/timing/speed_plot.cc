#include "timing/speed_plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "print/log_chart.h"

namespace twinbit::cli {
namespace {

/// Okabe and Ito's, which colour-blind readers can tell apart.
constexpr std::array<std::string_view, 6> kColors = {"#0072b2", "#d55e00", "#009e73",
                                                     "#cc79a7", "#e69f00", "#56b4e9"};
constexpr std::string_view kCpuColor = "#222222";

constexpr int kMostColumns = 4, kLeastColumns = 3;
constexpr double kMargin = 20, kLineHeight = 17, kCellWidth = 320;
constexpr double kAxisWidth = 48, kChartWidth = 248, kChartHeight = 210;
constexpr double kAboveChart = 36, kBelowChart = 36;

/// A device's second curve has the colour of its first.
std::vector<Pen> pens_for(const std::vector<Curve>& curves) {
  std::vector<Pen> pens = {{kCpuColor}};
  size_t used = 0;
  for (size_t index = 1; index < curves.size(); ++index) {
    const bool is_second = curves[index].data == Data::with_transfers;
    pens.push_back(
        {is_second ? pens.back().color : kColors.at(used++ % kColors.size()), is_second});
  }
  return pens;
}

std::string time_text(double seconds) {
  if (seconds > 0.9) return fmt::format("{:.0f} s", seconds);
  if (seconds > 0.9e-3) return fmt::format("{:.0f} ms", 1e3 * seconds);
  if (seconds > 0.9e-6) return fmt::format("{:.0f} µs", 1e6 * seconds);
  return fmt::format("{:.0f} ns", 1e9 * seconds);
}

std::string verdict_on(const Curve& curve, const BreakEven& lead) {
  const std::string sizes = text_of(lead);
  const std::string name =
      curve.device + (curve.data == Data::with_transfers ? " + transfers" : "");
  if (curve.points.empty()) return fmt::format("{} {}", name, sizes);
  return lead.from || lead.to ? fmt::format("{} pays {}", name, sizes)
                              : fmt::format("{} {} pays", name, sizes);
}

/// The chart, and under it a line for each curve of a GPU.
std::string svg_of_panel(const Panel& panel, double left, double top) {
  LogChart chart{.left = left + kAxisWidth,
                 .top = top + kAboveChart,
                 .width = kChartWidth,
                 .height = kChartHeight,
                 .title = panel.work + ": " + panel.detail,
                 .x_label = panel.unit,
                 .x_text = size_text,
                 .y_text = time_text};
  const std::vector<Pen> pens = pens_for(panel.curves);
  std::string verdicts;
  double baseline = chart.top + chart.height + kBelowChart;
  for (size_t index = 0; index < pens.size(); ++index) {
    const Curve& curve = panel.curves[index];
    LogLine& line = chart.lines.emplace_back(LogLine{pens[index]});
    for (const Timing& point : curve.points) line.points.push_back({point.size, point.seconds});
    if (!curve.is_gpu) continue;
    const BreakEven lead = break_even(panel.curves.front().points, curve.points);
    for (const std::optional<Timing>& point : {lead.from, lead.to}) {
      if (!point) continue;
      chart.marks.push_back({line.pen, {point->size, point->seconds}, size_text(point->size)});
    }
    baseline += kLineHeight;
    verdicts += svg_legend_entry(chart.left, baseline, line.pen, verdict_on(curve, lead));
  }
  return svg_of(chart) + verdicts;
}

std::vector<std::string_view> notes_on(const Sweep& sweep) {
  if (!sweep.has_gpu()) return {"No GPU was timed, so there is", "no break-even point."};
  return {"A circle marks a break-even point,", "where a GPU and the CPU take the",
          "same time. “Always” and “never”", "hold for the sizes that are drawn."};
}

std::string svg_of_legend(const Sweep& sweep, double left, double top) {
  const std::vector<Curve>& curves = sweep.panels.front().curves;
  const std::vector<Pen> pens = pens_for(curves);
  const double x = left + kAxisWidth;
  double baseline = top + kAboveChart - 8;
  std::string svg;
  for (size_t index = 0; index < pens.size(); ++index) {
    const Curve& curve = curves[index];
    svg += svg_legend_entry(x, baseline += kLineHeight, pens[index],
                            curve.device + (curve.is_gpu ? ", " + text_of(curve.data) : ""));
  }
  baseline += kLineHeight;
  for (const std::string_view note : notes_on(sweep)) {
    svg += svg_text(x, baseline += kLineHeight, note, R"(fill="#555")");
  }
  if (sweep.same_bits) return svg;
  return svg + svg_text(x, baseline + 2 * kLineHeight, "The devices gave different bits.",
                        R"(fill="#c00000" font-weight="bold")");
}

}  // namespace

std::string speed_plot(const Sweep& sweep) {
  double top = kMargin + 14;
  std::string svg = svg_text(kMargin, top, "Time for one call, with the wait for its result",
                             R"(font-size="17" font-weight="bold")");
  top += 4;
  for (const Sweep::Hardware& hardware : sweep.hardware) {
    svg += svg_text(kMargin, top += kLineHeight, hardware.device + ": " + hardware.description,
                    R"(fill="#555")");
  }

  // The legend takes the cell after the last panel.
  const int cells = static_cast<int>(sweep.panels.size()) + 1;
  const int columns = std::clamp(cells, kLeastColumns, kMostColumns);
  const auto verdicts = std::ranges::count_if(sweep.panels.front().curves, &Curve::is_gpu);
  const double cell_height =
      kAboveChart + kChartHeight + kBelowChart + kLineHeight * static_cast<double>(verdicts) + 8;
  double bottom = top;
  for (int cell = 0; cell < cells; ++cell) {
    const int row = cell / columns;
    const double x = kMargin + cell % columns * kCellWidth, y = top + row * cell_height;
    svg += cell + 1 < cells ? svg_of_panel(sweep.panels[cell], x, y) : svg_of_legend(sweep, x, y);
    bottom = y + cell_height;
  }
  return svg_document(2 * kMargin + columns * kCellWidth, bottom + kMargin / 2, svg);
}

}  // namespace twinbit::cli
