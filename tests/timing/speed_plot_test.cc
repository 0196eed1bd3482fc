#include "cli/timing/speed_plot.h"

#include <gmock/gmock.h>

namespace twinbit::cli {
namespace {

using testing::HasSubstr;
using testing::Not;

Sweep gray_on(const std::vector<Curve>& gpu_curves) {
  Panel panel{"gray", "bytes", "pixels", {{.device = "cpu", .points = {{10, 1e-6}, {1e5, 1e-2}}}}};
  panel.curves.insert(panel.curves.end(), gpu_curves.begin(), gpu_curves.end());
  return {.hardware = {{"cpu", "R&D <chip>"}}, .panels = {panel}};
}

TEST(SpeedPlot, MarksAndLabelsWhereTheCurvesCross) {
  const std::string svg =
      speed_plot(gray_on({{"cuda:0", true, Data::on_device, {{10, 2e-4}, {1e5, 2e-4}}},
                          {"cuda:0", true, Data::with_transfers, {{10, 1e-3}, {1e5, 0.1}}}}));
  EXPECT_THAT(svg, HasSubstr(">cuda:0 pays from 2k<"));
  EXPECT_THAT(svg, HasSubstr(">cuda:0 + transfers never pays<"));
  EXPECT_THAT(svg, HasSubstr(">2k<"));
  // The frame's left is at 68, and four decades take 248 pixels: 68 + 62 log10(200).
  EXPECT_THAT(svg, testing::ContainsRegex(R"(<circle cx="210\.7" cy="[0-9.]+" r="4\.5")"));
  EXPECT_THAT(svg, Not(HasSubstr("No GPU")));
}

TEST(SpeedPlot, DrawsTheCpuAloneAndSaysSo) {
  const std::string svg = speed_plot(gray_on({}));
  EXPECT_THAT(svg, HasSubstr("<polyline"));
  EXPECT_THAT(svg, HasSubstr("No GPU was timed"));
  EXPECT_THAT(svg, HasSubstr("R&#38;D &#60;chip&#62;"));
}

TEST(SpeedPlot, TakesOnePointOrNone) {
  Sweep sweep = gray_on({{"cuda:0", true}});
  sweep.panels[0].curves[0].points = {{1, 1}};
  const std::string svg = speed_plot(sweep);
  EXPECT_THAT(svg, HasSubstr(">cuda:0 not timed<"));
  EXPECT_THAT(svg, Not(HasSubstr("nan")));
}

TEST(SpeedPlot, ShowsThatBitsDiffered) {
  Sweep sweep = gray_on({});
  EXPECT_THAT(speed_plot(sweep), Not(HasSubstr("different bits")));
  sweep.same_bits = false;
  EXPECT_THAT(speed_plot(sweep), HasSubstr("different bits"));
}

}  // namespace
}  // namespace twinbit::cli
