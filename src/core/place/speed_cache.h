// The start-up benchmark's figures, kept between runs. A damaged or unwritable file is harmless.
#pragma once

#include <map>

#include "core/place/speeds.h"

namespace twinbit::detail {

struct CachedSpeeds {
  struct Entry {
    std::string identity;  ///< The hardware and its driver.
    Speeds speeds;
    int64_t measured = 0;  ///< In seconds since 1970, as the other times are.

    /// Figures from a busy device would keep `auto` off it, so they soon lapse; all do in a week.
    bool holds_at(int64_t now) const;
  };

  /// Whether `gpus` and their speeds still hold.
  bool knows_gpus_at(int64_t now) const;

  std::map<std::string, Entry> by_name;
  /// The GPUs that `auto` may open, and when they were looked for.
  std::vector<std::string> gpus;
  int64_t searched = 0;
};

/// Those of this machine and this version; none if anything is amiss.
CachedSpeeds read_cached_speeds();
void write_cached_speeds(const CachedSpeeds& cached);

}  // namespace twinbit::detail
