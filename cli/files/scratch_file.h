#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>

namespace twinbit::cli {

/// Closes a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  ~Descriptor() { reset(); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }
  void reset(int number = -1);

 private:
  int number_;
};

/// A temporary file with no name, so that it is gone however the process ends.
class ScratchFile {
 public:
  ScratchFile();

  int descriptor() const { return descriptor_.number(); }
  /// It opens the file, in any process that has the descriptor under the same number.
  std::filesystem::path path() const;
  /// Passes on all that it holds, in pieces.
  void read(const std::function<void(std::span<const std::byte>)>& take) const;

 private:
  Descriptor descriptor_;
};

}  // namespace twinbit::cli
