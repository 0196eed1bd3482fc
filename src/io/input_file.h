#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "io/owned.h"

namespace twinbit::detail {

/// A regular file, open for reading. It is read and not mapped, so that a file which shrinks
/// meanwhile gives an error and not a signal.
class InputFile {
 public:
  explicit InputFile(const std::filesystem::path& path);
  /// Reads `bytes`, of which there are some, and which must outlive it. It has no descriptor.
  InputFile(std::string name, std::string_view bytes);

  int descriptor() const;
  int64_t size() const { return size_; }
  int64_t position() const { return position_; }
  int64_t remaining() const { return position_ < size_ ? size_ - position_ : 0; }
  void seek(int64_t position);

  /// Returns the number of bytes read, which is less than `bytes` only at the end of the file.
  int64_t read_some(void* into, int64_t bytes);
  /// Throws if the file ends first.
  void read(void* into, int64_t bytes);
  /// The next byte, or EOF.
  int next_byte();
  /// The first `bytes` bytes, or all of a shorter file.
  std::string head(int64_t bytes);

 private:
  static void close(std::FILE* stream) { std::fclose(stream); }
  [[noreturn]] void give_up(std::string_view cause) const;

  std::string name_;
  Owned<std::FILE, close> stream_;
  int64_t size_ = 0;
  int64_t position_ = 0;
};

inline std::span<const uint8_t> as_octets(std::string_view bytes) {
  return {reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size()};
}

/// The unsigned number in up to 4 bytes, least significant first.
inline uint32_t little_endian(std::string_view bytes, size_t offset, size_t size) {
  uint32_t value = 0;
  for (size_t index = size; index-- > 0;) value = value << 8 | as_octets(bytes)[offset + index];
  return value;
}

inline uint32_t big_endian(std::string_view bytes, size_t offset, size_t size) {
  uint32_t value = 0;
  for (size_t index = 0; index < size; ++index) {
    value = value << 8 | as_octets(bytes)[offset + index];
  }
  return value;
}

}  // namespace twinbit::detail
