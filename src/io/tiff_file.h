#pragma once

#include <tiffio.h>

#include <array>
#include <cstdarg>
#include <cstdint>
#include <exception>

#include "io/owned.h"

namespace twinbit::detail {

/// The bytes under a TIFF file. Its functions may throw.
class TiffStorage {
 public:
  virtual ~TiffStorage() = default;

  virtual int64_t size() const = 0;
  /// Reads, or writes, all of `bytes` bytes at `offset`.
  virtual void read(int64_t offset, void* into, int64_t bytes) = 0;
  virtual void write(int64_t offset, const void* from, int64_t bytes) = 0;
};

/// libtiff's handle, made silent, with its errors turned into exceptions.
class TiffFile {
 public:
  /// `mode` is as for TIFFOpen.
  TiffFile(TiffStorage& storage, const char* mode);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* handle() const { return handle_.get(); }
  /// Throws the cause if a call of libtiff did not succeed, or if the storage failed under it.
  void check(bool succeeded) const;
  /// Whether the file has more samples than colours, and does not say what they are.
  bool has_undeclared_samples() const { return has_undeclared_samples_; }

  /// A tag that has one value: the file's, or else the standard's default, or else 0.
  template <class T>
  T field(uint32_t tag) const {
    T value{};
    TIFFGetFieldDefaulted(handle(), tag, &value);
    return value;
  }

  template <class... Values>
  void set_field(uint32_t tag, Values... values) const {
    check(TIFFSetField(handle(), tag, values...) != 0);
  }

 private:
  template <auto Transfer>
  static tmsize_t transfer(thandle_t self, void* data, tmsize_t bytes);
  static toff_t seek(thandle_t self, toff_t offset, int origin);
  static int on_error(TIFF*, void* self, const char*, const char* format, va_list arguments);
  static int on_warning(TIFF*, void* self, const char*, const char* format, va_list);

  TiffStorage& storage_;
  bool is_reading_;
  bool has_undeclared_samples_ = false;
  toff_t position_ = 0;
  std::exception_ptr storage_error_;
  std::array<char, 256> last_error_{};
  Owned<TIFF, TIFFClose> handle_;  // Last, because closing it calls back into the rest.
};

}  // namespace twinbit::detail
