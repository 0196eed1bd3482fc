// The start-up benchmark's figures, kept between runs. A damaged or unwritable file is harmless.
#pragma once

#include <map>

#include "core/place/speeds.h"

namespace twinbit::detail {

struct CachedSpeeds {
  struct Entry {
    std::string identity;  ///< The hardware and its driver.
    Speeds speeds;
  };

  std::map<std::string, Entry> by_name;
  /// The GPUs that `auto` may open, and when they were looked for, in seconds since 1970.
  std::vector<std::string> gpus;
  int64_t searched = 0;
};

/// Those of this machine and this version; none if anything is amiss.
CachedSpeeds read_cached_speeds();
void write_cached_speeds(const CachedSpeeds& cached);

}  // namespace twinbit::detail
