#pragma once

#include <string>

#include "timing/curves.h"

namespace twinbit::cli {

/// An SVG file's text: a log-log chart for each panel, with the break-even points, and a legend.
std::string speed_plot(const Sweep& sweep);

}  // namespace twinbit::cli
