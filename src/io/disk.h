// The device whose memory is files. It does no work: the core copies ranges of its arrays to the
// devices that do. Files are read and written, not mapped, so they take no address space, and a
// full disk is an error and not a signal.
#pragma once

#include <atomic>
#include <memory>
#include <string>

#include "twinbit/array.h"

namespace twinbit::detail {

/// The elements of one array, within an open file. Any number of threads may read and write.
class StoredElements {
 public:
  struct Place {
    std::string name;  ///< Of the file, for errors.
    int64_t offset = 0;
    Type type = Type::uint8;
    bool is_big_endian = false;
  };

  /// It takes a duplicate of `descriptor`.
  StoredElements(int descriptor, Place place);
  ~StoredElements();
  StoredElements(const StoredElements&) = delete;
  StoredElements& operator=(const StoredElements&) = delete;

  Type type() const { return place_.type; }
  /// Claims the room now, so that a full disk shows before the work and not after it.
  void reserve(int64_t bytes);
  void read(int64_t offset, std::byte* into, int64_t bytes) const;
  void write(int64_t offset, const std::byte* from, int64_t bytes);
  /// Refuses all later writes. Throws if an earlier one failed.
  void seal();

 private:
  [[noreturn]] void fail_to_write(int error_number);

  Place place_;
  int descriptor_ = -1;
  std::atomic<int> write_error_ = 0;
  std::atomic<bool> is_sealed_ = false;
};

enum class Access { read_only, writable };

/// A packed view on the device `disk`, which keeps the file open.
AnyView view_on_disk(std::shared_ptr<StoredElements> elements, const Shape& shape, Access access);

}  // namespace twinbit::detail
