#include "timing/curves.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace twinbit::cli {
namespace {

/// Where the curves meet, between the points `after` - 1 and `after`.
Timing crossing(const std::vector<Timing>& cpu, const std::vector<Timing>& gpu, size_t after) {
  const auto gap = [&](size_t index) { return std::log(gpu[index].seconds / cpu[index].seconds); };
  const double share = gap(after - 1) / (gap(after - 1) - gap(after));
  const auto between = [&](double Timing::* value) {
    return cpu[after - 1].*value * std::pow(cpu[after].*value / cpu[after - 1].*value, share);
  };
  return {between(&Timing::size), between(&Timing::seconds)};
}

}  // namespace

bool Sweep::has_gpu() const {
  return !panels.empty() && std::ranges::any_of(panels.front().curves, &Curve::is_gpu);
}

BreakEven break_even(const std::vector<Timing>& cpu, const std::vector<Timing>& gpu) {
  const size_t count = std::min(cpu.size(), gpu.size());
  if (count == 0) return {};
  size_t begin = 0, end = 0;  // The points of the chosen lead.
  size_t start = 0;
  for (size_t next = 1; next <= count; ++next) {
    if (gpu[next - 1].seconds >= cpu[next - 1].seconds) {
      start = next;
    } else if (next == count || next - start >= end - begin) {
      begin = start;
      end = next;
    }
  }
  BreakEven lead{.pays = end > begin,
                 .largest_size = cpu[count - 1].size,
                 .speedup = cpu[count - 1].seconds / gpu[count - 1].seconds};
  if (lead.pays && begin > 0) lead.from = crossing(cpu, gpu, begin);
  if (lead.pays && end < count) lead.to = crossing(cpu, gpu, end);
  return lead;
}

std::string text_of(const BreakEven& lead) {
  if (lead.largest_size == 0) return "not timed";
  if (!lead.pays) return "never";
  if (!lead.from) return lead.to ? "below " + size_text(lead.to->size) : "always";
  return "from " + size_text(lead.from->size) + (lead.to ? " to " + size_text(lead.to->size) : "");
}

std::string text_of(Data data) {
  return data == Data::on_device ? "data on it" : "with transfers";
}

std::string size_text(double size) {
  if (size < 999.5) return fmt::format("{:.0f}", size);
  const bool is_millions = size >= 999'500;
  const double scaled = size / (is_millions ? 1e6 : 1e3);
  const double rounded = scaled < 10 ? std::round(10 * scaled) / 10 : std::round(scaled);
  return fmt::format("{:g}{}", rounded, is_millions ? 'M' : 'k');
}

}  // namespace twinbit::cli
