#include "panel/frame_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "panel/style.h"
#include "render/picture_options.h"

namespace twinbit::viewer {
namespace {

constexpr size_t kFramesKept = 120;
constexpr double kSecondsOfMean = 0.5;

struct Share {
  const char* name;
  double FrameReport::* seconds;
  ImU32 color;
};

constexpr std::array<Share, 3> kShares = {{
    {"compute", &FrameReport::compute_seconds, IM_COL32(255, 190, 80, 255)},
    {"copy", &FrameReport::copy_seconds, IM_COL32(240, 105, 150, 255)},
    {"draw", &FrameReport::draw_seconds, IM_COL32(92, 184, 245, 255)},
}};
constexpr ImU32 kHostColor = IM_COL32(255, 255, 255, 220);

/// The least of 1, 2, 5, 10, 20 ... that holds `value`.
double round_up(double value) {
  const double decade = std::pow(10, std::floor(std::log10(std::max(value, 1.))));
  for (const double step : {1., 2., 5.}) {
    if (value <= step * decade) return step * decade;
  }
  return 10 * decade;
}

/// Over the last half second, so that the digits can be read.
template <class Value>
double recent_mean(const std::deque<FrameCost>& frames, const Value& value_of) {
  double sum = 0, count = 0, seconds = 0;
  for (auto frame = frames.rbegin(); frame != frames.rend() && seconds < kSecondsOfMean; ++frame) {
    sum += value_of(*frame);
    count += 1;
    seconds += frame->whole_seconds;
  }
  return sum / count;
}

void show_row(const char* name, const std::string& value, ImU32 color = 0) {
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCircleFilled({at.x + em(0.3f), at.y + em(0.55f)}, em(0.28f), color);
  list.AddText({at.x + em(1), at.y}, ImGui::GetColorU32(ImGuiCol_TextDisabled), name);
  list.AddText({at.x + width - ImGui::CalcTextSize(value.c_str()).x, at.y},
               ImGui::GetColorU32(ImGuiCol_Text), value.c_str());
  ImGui::Dummy({width, em(0.9f)});
}

std::string time_text(double seconds) {
  return fmt::format("{:.{}f} ms", seconds * 1e3, seconds < 0.1 ? 2 : 0);
}

}  // namespace

void FrameGraph::add(const FrameCost& cost) {
  if (frames_.size() == kFramesKept) frames_.pop_front();
  frames_.push_back(cost);
}

void FrameGraph::show() const {
  if (frames_.empty()) return;
  show_bars();
  for (const Share& share : kShares) {
    const auto seconds = [&](const FrameCost& frame) { return frame.times.*share.seconds; };
    show_row(share.name, time_text(recent_mean(frames_, seconds)), share.color);
  }
  if (ImGui::IsItemHovered()) {
    ImGui::BeginTooltip();
    ImGui::Dummy({em(12), 0});
    for (const auto& [name, seconds] : frames_.back().times.passes) {
      if (!name.empty()) show_row(std::string(name).c_str(), time_text(seconds));
    }
    ImGui::EndTooltip();
  }
  show_row("host", time_text(recent_mean(frames_, std::mem_fn(&FrameCost::host_seconds))),
           kHostColor);
  const double whole = recent_mean(frames_, std::mem_fn(&FrameCost::whole_seconds));
  show_row("frames a second", fmt::format("{:.1f}", 1 / whole));
  show_row("uploaded", cli::bytes_text(frames_.back().traffic.uploaded));
  show_row("read back", cli::bytes_text(frames_.back().traffic.downloaded));
}

void FrameGraph::show_bars() const {
  double longest = 0;
  for (const FrameCost& frame : frames_) {
    double sum = 0;
    for (const Share& share : kShares) sum += frame.times.*share.seconds;
    longest = std::max({longest, sum, frame.host_seconds});
  }
  const double top_milliseconds = round_up(longest * 1e3);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(ImGui::GetContentRegionAvail().x, em(4.5f));
  const auto y_of = [&](double seconds) {
    return corner.y + size.y * static_cast<float>(1 - seconds * 1e3 / top_milliseconds);
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, IM_COL32(0, 0, 0, 90));
  const float bar = size.x / kFramesKept;
  float x = corner.x + size.x - bar * static_cast<float>(frames_.size());
  for (const FrameCost& frame : frames_) {
    double below = 0;
    for (const Share& share : kShares) {
      const double above = below + frame.times.*share.seconds;
      list.AddRectFilled({x, y_of(above)}, {x + bar, y_of(below)}, share.color);
      below = above;
    }
    const float host = y_of(frame.host_seconds);
    list.AddRectFilled({x, host - em(0.1f)}, {x + bar, host}, kHostColor);
    x += bar;
  }
  list.AddText({corner.x + em(0.3f), corner.y + em(0.15f)}, ImGui::GetColorU32(ImGuiCol_Text),
               fmt::format("{:.0f} ms", top_milliseconds).c_str());
  ImGui::Dummy(size);
}

}  // namespace twinbit::viewer
