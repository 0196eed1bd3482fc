#pragma once

#include <imgui.h>

namespace twinbit::viewer {

inline const ImVec4 kAccent{0.36f, 0.72f, 0.96f, 1};
inline const ImVec4 kTrouble{1, 0.55f, 0.47f, 1};

/// Sets ImGui's font, colours and sizes. `scale` is the monitor's, and `pixels_a_unit` is how many
/// pixels the window has for each unit of its coordinates.
void apply_style(float scale, float pixels_a_unit);

/// A length in heights of the font.
inline float em(float count) {
  return count * ImGui::GetFontSize();
}

}  // namespace twinbit::viewer
