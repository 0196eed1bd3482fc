// A fleet's state as little-endian 64-bit words: a mark, a version, a fingerprint of the ships, the
// time, each ship's progress, orders and forecast, and a hash of all those.
#pragma once

#include "ocean/ships/forecast.h"
#include "ocean/ships/helm.h"

namespace twinbit::detail::ships {

struct FleetState {
  double time = 0;
  std::vector<Progress> progress;
  std::vector<Orders> orders;
  std::vector<Forecast> forecasts;
};

/// Of all that decides how the ships move.
uint64_t fingerprint_of(const std::vector<Ship>& ships);

std::vector<std::byte> encode(const FleetState& state, uint64_t fingerprint);
FleetState decode(std::span<const std::byte> bytes, uint64_t fingerprint,
                  const std::vector<Ship>& ships);

}  // namespace twinbit::detail::ships
