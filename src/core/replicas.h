#pragma once

#include "twinbit/array.h"

namespace twinbit::detail {

/// Of a host buffer that devices keep copies of, so that an operation need not send it.
class Replicas {
 public:
  virtual ~Replicas() = default;

  /// Laid out as the buffer is, and up to date for work that is then put on `stream`.
  virtual std::shared_ptr<Buffer> on(const Stream& stream) = 0;
};

}  // namespace twinbit::detail
