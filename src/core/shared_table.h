#pragma once

#include <mutex>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::detail {

/// A table that is copied to each device when it is first needed there.
class SharedTable {
 public:
  explicit SharedTable(AnyView on_host) : on_host_(std::move(on_host)) {}

  const AnyView& on_host() const { return on_host_; }
  /// It may wait for a copy, so a path must not call it.
  AnyView on(Device device) const;

 private:
  AnyView on_host_;
  mutable std::mutex mutex_;
  mutable std::vector<AnyView> copies_;
};

}  // namespace twinbit::detail
