#pragma once

#include "twinbit/array.h"
#include "twinbit/placement.h"

namespace twinbit::detail {

/// A table that is copied to each device when it is first needed there. An operation may also be
/// given the host's, and finds the copy itself. A stream gets a small table with no wait.
class SharedTable {
 public:
  explicit SharedTable(const AnyView& on_host);

  const AnyView& on_host() const { return on_host_; }
  /// It may wait for a copy, so a path must not call it.
  AnyView on(Device device) const;
  /// For an operation under `where`. If the device is still to be chosen, it is the host's.
  AnyView under(const Placement& where) const;

 private:
  class Copies;

  std::shared_ptr<Copies> copies_;
  AnyView on_host_;
};

}  // namespace twinbit::detail
