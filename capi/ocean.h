#pragma once

#include <deque>
#include <string>

#include "twinbit/simulation.h"
#include "twinbit/twinbit_c.h"

struct TwinbitOcean {
  struct ShipText {
    std::string name, warnings;
  };

  /// Gives each new ship its text.
  void describe_ships();

  twinbit::OceanSimulation simulation;
  std::string warnings;
  /// Callers keep pointers into these, so they must not move as ships are added.
  std::deque<ShipText> ship_texts;
};
