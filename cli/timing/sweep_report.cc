#include "timing/sweep_report.h"

#include <fmt/core.h>

#include <cmath>

#include "print/table.h"
#include "print/terminal.h"

namespace twinbit::cli {
namespace {

Json whole(double size) {
  return static_cast<int64_t>(std::llround(size));
}

Json size_or_null(const std::optional<Timing>& point) {
  return point ? whole(point->size) : Json();
}

/// What names a curve in JSON, then `more`.
JsonObject about_curve(const Panel& panel, const Curve& curve, const JsonObject& more) {
  JsonObject object = {{"work", panel.work},
                       {"unit", panel.unit},
                       {"device", curve.device},
                       {"with_transfers", curve.data == Data::with_transfers}};
  object.insert(object.end(), more.begin(), more.end());
  return object;
}

Table break_even_table(const Sweep& sweep) {
  Table table({{.heading = "work"},
               {.heading = "device"},
               {.heading = "curve"},
               {.heading = "pays"},
               {.heading = "timed up to"},
               {.heading = "speed-up there"}});
  for (const Panel& panel : sweep.panels) {
    for (const Curve& curve : panel.curves) {
      if (!curve.is_gpu) continue;
      const BreakEven lead = break_even(panel.curves.front().points, curve.points);
      table.add_row({panel.work, curve.device, text_of(curve.data), text_of(lead),
                     size_text(lead.largest_size) + " " + panel.unit,
                     curve.points.empty() ? Json() : Json(lead.speedup)});
    }
  }
  return table;
}

}  // namespace

void print_report(const Sweep& sweep, const std::filesystem::path& picture) {
  for (const Sweep::Hardware& hardware : sweep.hardware) {
    fmt::print("{}: {}\n", hardware.device, plain_text(hardware.description));
  }
  fmt::print("\n");
  if (sweep.has_gpu()) {
    break_even_table(sweep).print();
  } else {
    fmt::print("No GPU was timed, so there is no break-even point. See `twinbit devices`.\n");
  }
  fmt::print("\nThe picture is {}\n", plain_text(picture.string()));
}

JsonObject json_of(const Sweep& sweep, const std::filesystem::path& picture) {
  JsonList leads;
  JsonList curves;
  for (const Panel& panel : sweep.panels) {
    for (const Curve& curve : panel.curves) {
      JsonList sizes;
      JsonList times;
      for (const Timing& point : curve.points) {
        sizes.push_back(whole(point.size));
        times.emplace_back(1000 * point.seconds);
      }
      curves.emplace_back(about_curve(panel, curve, {{"sizes", sizes}, {"ms", times}}));
      if (!curve.is_gpu || curve.points.empty()) continue;
      const BreakEven lead = break_even(panel.curves.front().points, curve.points);
      leads.emplace_back(about_curve(panel, curve,
                                     {{"pays", lead.pays},
                                      {"from", size_or_null(lead.from)},
                                      {"to", size_or_null(lead.to)},
                                      {"largest_size", whole(lead.largest_size)},
                                      {"speedup", lead.speedup}}));
    }
  }
  return {{"same_bits", sweep.same_bits},
          {"picture", picture.string()},
          {"break_even", leads},
          {"curves", curves}};
}

}  // namespace twinbit::cli
