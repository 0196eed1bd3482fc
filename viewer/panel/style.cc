#include "panel/style.h"

#include <cmath>
#include <fstream>
#include <initializer_list>

namespace twinbit::viewer {
namespace {

void load_font(float scale) {
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  // Latin, Greek and Cyrillic, for the names of parts.
  static constexpr ImWchar kLetters[] = {0x20, 0x17f, 0x370, 0x4ff, 0};
  // Where Debian, Fedora and Arch keep it.
  for (const char* file : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
                           "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
                           "/usr/share/fonts/TTF/DejaVuSans.ttf"}) {
    if (!std::ifstream(file)) continue;
    fonts.AddFontFromFileTTF(file, std::round(14 * scale), nullptr, kLetters);
    return;
  }
  ImFontConfig built_in;
  built_in.SizePixels = std::round(13 * scale);
  fonts.AddFontDefault(&built_in);
}

void set_colors(ImGuiStyle& style) {
  const auto set = [&](std::initializer_list<ImGuiCol> parts, const ImVec4& color) {
    for (const ImGuiCol part : parts) style.Colors[part] = color;
  };
  const auto accent = [](float opacity) {
    return ImVec4(kAccent.x, kAccent.y, kAccent.z, opacity);
  };
  set({ImGuiCol_Text}, {0.92f, 0.94f, 0.96f, 1});
  set({ImGuiCol_TextDisabled}, {0.62f, 0.68f, 0.74f, 1});
  set({ImGuiCol_WindowBg}, {0.05f, 0.07f, 0.10f, 0.86f});
  set({ImGuiCol_PopupBg}, {0.08f, 0.11f, 0.15f, 0.98f});
  set({ImGuiCol_ScrollbarBg}, {0, 0, 0, 0});
  set({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, {1, 1, 1, 0.08f});
  set({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_Separator},
      {1, 1, 1, 0.16f});
  set({ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive}, accent(0.25f));
  set({ImGuiCol_SliderGrab, ImGuiCol_ButtonActive}, accent(0.55f));
  set({ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, accent(1));
}

}  // namespace

void apply_style(float scale, float pixels_a_unit) {
  load_font(scale);
  ImGui::GetIO().FontGlobalScale = 1 / pixels_a_unit;
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 10};
  style.FramePadding = {6, 3};
  style.ItemSpacing = {6, 4};
  style.CellPadding = {4, 1};
  style.WindowRounding = 8;
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.GrabMinSize = style.ScrollbarSize = 8;
  style.ScaleAllSizes(scale / pixels_a_unit);
  set_colors(style);
}

}  // namespace twinbit::viewer
