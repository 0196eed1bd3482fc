// The harbour's plan. The sea is to the west. From south to north lie a promenade with a pier, a
// shipyard and a container terminal, each further out than the last. The town climbs the hills
// behind them.
#pragma once

#include "scenery/kit/fittings.h"

namespace twinbit::detail::scenic {

inline constexpr double kQuayLevel = 3;

struct Plot {
  double west, east, north, south;
};

inline constexpr Plot kPromenade{0, 92, -200, 220};
inline constexpr Plot kPier{-72, 0, -20, 0};
inline constexpr Plot kYard{-110, 92, -380, -200};
inline constexpr Plot kTerminal{-190, 92, -900, -380};

/// Of the natural ground, which lies under the quays.
double land_height(double x, double z);

void add_land(Layout& layout);
void add_quays(Layout& layout);
void add_seamarks(Layout& layout);
void add_town(Layout& layout);
void add_trees(Layout& layout);
void add_yard(Layout& layout);
void add_terminal(Layout& layout);

/// A shed with doors in its west wall, and its ridge along z.
void add_shed(Layout& layout, const std::string& name, const Plot& plot, double height,
              Color color);

}  // namespace twinbit::detail::scenic
