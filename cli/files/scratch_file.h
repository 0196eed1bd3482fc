#pragma once

#include <cstddef>
#include <functional>
#include <span>

namespace twinbit::cli {

/// A temporary file with no name, so that it is gone however the process ends.
class ScratchFile {
 public:
  ScratchFile();
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  int descriptor() const { return descriptor_; }
  /// Passes on all that it holds, in pieces.
  void read(const std::function<void(std::span<const std::byte>)>& take) const;

 private:
  int descriptor_ = -1;
};

}  // namespace twinbit::cli
