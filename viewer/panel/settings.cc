#include "panel/settings.h"

#include <fmt/core.h>

#include <algorithm>

#include "panel/style.h"

namespace twinbit::viewer {
namespace {

constexpr int kMostCharacters = 65'536;

void show_heading(const char* heading, const char* remark = "") {
  ImGui::Spacing();
  ImGui::TextColored(kAccent, "%s", heading);
  ImGui::SameLine();
  ImGui::TextDisabled("%s", remark);
}

/// Puts the label on the left, and returns the widget's hidden name.
std::string labelled(const char* label) {
  ImGui::AlignTextToFramePadding();
  ImGui::TextDisabled("%s", label);
  ImGui::SameLine(em(6));
  ImGui::SetNextItemWidth(-1);
  return std::string("##") + label;
}

bool slide(const char* label, double& value, double least, double most, const char* format) {
  return ImGui::SliderScalar(labelled(label).c_str(), ImGuiDataType_Double, &value, &least, &most,
                             format, ImGuiSliderFlags_AlwaysClamp);
}

void show_sea(Session& session) {
  SeaControl& sea = session.stage().sea;
  const char* const fading = session.is_paused() ? "changes when time runs" : "changing";
  show_heading("Sea", sea.is_settled() ? "" : fading);
  SeaSettings wanted = sea.wanted();
  slide("height", wanted.height, 0, 12, "%.1f m");
  slide("period", wanted.period, 2, 18, "%.1f s");
  slide("direction", wanted.direction, -180, 180, "%.0f°");
  sea.want(wanted);
}

void show_sun(Session& session) {
  show_heading("Sun");
  Sun sun = session.stage().sun;
  slide("bearing", sun.bearing, 0, 360, "%.0f°");
  slide("elevation", sun.elevation, 0, 90, "%.0f°");
  slide("clouds", sun.clouds, 0, 1, "%.2f");
  if (sun != session.stage().sun) session.set_sun(sun);
}

void show_ship(Session& session, Helm& helm) {
  show_heading("Ship");
  if (ImGui::BeginCombo(labelled("steer").c_str(), session.ship_name(helm.ship()).c_str())) {
    for (const Helm& other : session.stage().helms) {
      ImGui::PushID(other.ship());
      if (ImGui::Selectable(session.ship_name(other.ship()).c_str(), &other == &helm))
        session.take_helm(other.ship());
      ImGui::PopID();
    }
    ImGui::EndCombo();
  }
  if (double speed = helm.speed(); slide("speed", speed, 0, helm.top_speed(), "%.1f m/s"))
    session.notices().attempt([&] { helm.set_speed(speed); });
  if (double rudder = helm.rudder();
      slide("rudder", rudder, -Helm::kMostRudder, Helm::kMostRudder, "%.0f°"))
    session.notices().attempt([&] { helm.set_rudder(rudder); });
  bool follows = session.camera().followed() == helm.ship();
  if (ImGui::Checkbox(labelled("follow").c_str(), &follows)) session.toggle_following();
}

}  // namespace

void Settings::show(Session& session) {
  show_sea(session);
  show_sun(session);
  show_load(session);
  if (Helm* const helm = session.helm()) show_ship(session, *helm);
}

void Settings::show_load(Session& session) {
  show_heading("Load");
  const Stage& stage = session.stage();
  if (const auto side =
          slide_and_release("sea grid", stage.renderer.options().sea_grid, 64, 2048, 32))
    session.set_grid(*side);
  for (size_t crowd = 0; crowd < stage.crowd_sizes.size(); ++crowd) {
    const std::string label =
        stage.crowd_sizes.size() == 1 ? "crowd" : fmt::format("crowd {}", crowd + 1);
    const auto in_scene = static_cast<int>(stage.world->scene().crowds[crowd].walkers.count);
    if (const auto count =
            slide_and_release(label.c_str(), static_cast<int>(stage.crowd_sizes[crowd]), 1,
                              std::max(in_scene, kMostCharacters), 1))
      session.resize_crowd(crowd, *count);
  }
}

std::optional<int> Settings::slide_and_release(const char* label, int value, int least, int most,
                                               int step) {
  const std::string name = labelled(label);
  const bool is_dragged = ImGui::GetID(name.c_str()) == dragged_slider_;
  int shown = is_dragged ? dragged_value_ : value;
  ImGui::SliderInt(name.c_str(), &shown, least, most, "%d",
                   ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  shown = (shown + step / 2) / step * step;
  if (ImGui::IsItemActive()) {
    dragged_slider_ = ImGui::GetID(name.c_str());
    dragged_value_ = shown;
    return std::nullopt;
  }
  if (is_dragged) dragged_slider_ = 0;
  return shown == value ? std::nullopt : std::optional(shown);
}

}  // namespace twinbit::viewer
