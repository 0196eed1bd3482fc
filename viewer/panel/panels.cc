#include "panel/panels.h"

#include <algorithm>

#include "keyboard.h"
#include "panel/style.h"
#include "print/terminal.h"

namespace twinbit::viewer {
namespace {

constexpr float kMarginEms = 0.8f;
constexpr float kWidthEms = 18;
constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                    ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoNav;

/// `side` is 0 for the left and 1 for the right. It scrolls if the window is too low for it.
void begin_column(const char* name, float side) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float margin = em(kMarginEms);
  ImGui::SetNextWindowPos({margin + side * (screen.x - 2 * margin), margin}, 0, {side, 0});
  ImGui::SetNextWindowSizeConstraints({em(kWidthEms), 0},
                                      {em(kWidthEms), std::max(screen.y - 2 * margin, em(2))});
  ImGui::Begin(name, nullptr, kFixed);
}

void show_title(Session& session) {
  ImGui::TextUnformatted(cli::plain_text(session.source().file().filename().string()).c_str());
  const char* const state = session.is_paused() ? ", paused" : "";
  ImGui::TextDisabled("%.1f s%s%s", session.stage().world->time(), state,
                      session.source().is_loading() ? ", reloading" : "");
}

void show_computers(Session& session) {
  ImGui::TextColored(kAccent, "Compute on");
  const Computers& computers = session.computers();
  const auto count = static_cast<float>(computers.all.size());
  const float gaps = (count - 1) * ImGui::GetStyle().ItemSpacing.x;
  const float width = (ImGui::GetContentRegionAvail().x - gaps) / count;
  for (size_t index = 0; index < computers.all.size(); ++index) {
    const bool is_chosen = index == computers.chosen;
    if (index > 0) ImGui::SameLine();
    ImGui::PushID(static_cast<int>(index));
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
      ImGui::PushStyleColor(part, ImGui::GetColorU32(is_chosen ? ImGuiCol_ButtonActive : part));
    }
    if (ImGui::Button(computers.all[index].name.c_str(), {width, 0}) && !is_chosen)
      session.compute_on(index);
    ImGui::PopStyleColor(2);
    ImGui::PopID();
  }
  const vulkan::Route route = session.stage().renderer.handover().route();
  ImGui::TextDisabled(route == vulkan::Route::upload          ? "results are uploaded"
                      : route == vulkan::Route::shared_memory ? "CUDA writes Vulkan's memory"
                                                              : "results stay where they are");
}

void show_keys() {
  ImGui::Spacing();
  if (!ImGui::CollapsingHeader("Keys", ImGuiTreeNodeFlags_DefaultOpen)) return;
  for (const KeyHelp& help : key_help()) {
    ImGui::TextUnformatted(help.keys);
    ImGui::SameLine(em(7.2f));
    ImGui::TextDisabled("%s", help.effect);
  }
}

void show_notices(const Notices& notices, bool shows_latest) {
  shows_latest = shows_latest && !notices.latest().empty();
  if (!shows_latest && notices.scene_problem().empty()) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowPos({screen.x / 2, screen.y - em(kMarginEms)}, 0, {0.5f, 1});
  ImGui::Begin("notices", nullptr, kFixed | ImGuiWindowFlags_NoInputs);
  const float between_columns = screen.x - 2 * em(kWidthEms + 3 * kMarginEms);
  ImGui::PushTextWrapPos(std::max(between_columns, std::min(em(24), screen.x * 0.9f)));
  if (!notices.scene_problem().empty()) {
    ImGui::TextColored(kTrouble, "%s", notices.scene_problem().c_str());
    ImGui::TextDisabled("This is the scene as it was before.");
  }
  if (shows_latest) {
    ImGui::TextColored(notices.is_complaint() ? kTrouble : ImGui::GetStyleColorVec4(ImGuiCol_Text),
                       "%s", notices.latest().c_str());
  }
  ImGui::PopTextWrapPos();
  ImGui::End();
}

}  // namespace

void Panels::show(Session& session) {
  if (!is_hidden_) {
    begin_column("settings", 0);
    show_title(session);
    settings_.show(session);
    ImGui::End();

    begin_column("speed", 1);
    show_computers(session);
    graph_.show();
    show_keys();
    ImGui::End();
  }
  show_notices(session.notices(), !is_hidden_);
}

}  // namespace twinbit::viewer
