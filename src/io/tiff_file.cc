#include "io/tiff_file.h"

#include <cstdio>
#include <cstring>
#include <limits>

#include "io/file_errors.h"

namespace twinbit::detail {

TiffFile::TiffFile(TiffStorage& storage, const char* mode)
    : storage_(storage), is_reading_(mode[0] == 'r') {
  const Owned<TIFFOpenOptions, TIFFOpenOptionsFree> options(allocated(TIFFOpenOptionsAlloc()));
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t self) -> toff_t {
    return static_cast<TiffFile*>(self)->storage_.size();
  };
  handle_.reset(TIFFClientOpenExt("TIFF", mode, this, transfer<&TiffStorage::read>,
                                  transfer<&TiffStorage::write>, seek, close, size, nullptr,
                                  nullptr, options.get()));
  check(handle_ != nullptr);
}

void TiffFile::check(bool succeeded) const {
  if (storage_error_) std::rethrow_exception(storage_error_);
  if (succeeded) return;
  const char* cause = last_error_[0] != 0 ? last_error_.data() : "its structure is not valid";
  if (is_reading_) bad_file("damaged TIFF: {}", cause);
  refuse("libtiff cannot encode it: {}", cause);
}

template <auto Transfer>
tmsize_t TiffFile::transfer(thandle_t self, void* data, tmsize_t bytes) {
  TiffFile& file = *static_cast<TiffFile*>(self);
  try {
    if (file.position_ > std::numeric_limits<int64_t>::max() / 2) truncated();
    (file.storage_.*Transfer)(static_cast<int64_t>(file.position_), data, bytes);
  } catch (...) {
    file.storage_error_ = std::current_exception();
    return 0;
  }
  file.position_ += bytes;
  return bytes;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
  TiffFile& file = *static_cast<TiffFile*>(self);
  if (origin == SEEK_CUR) offset += file.position_;
  if (origin == SEEK_END) offset += file.storage_.size();
  return file.position_ = offset;
}

// Returning 1 keeps a message from libtiff's global handlers, which print it.
int TiffFile::on_error(TIFF*, void* self, const char*, const char* format, va_list arguments) {
  auto& text = static_cast<TiffFile*>(self)->last_error_;
  std::vsnprintf(text.data(), text.size(), format, arguments);
  return 1;
}

int TiffFile::on_warning(TIFF*, void* self, const char*, const char* format, va_list) {
  // libtiff makes up the missing tag, and this warning is the only trace of that.
  if (std::strstr(format, "Defining non-color channels") != nullptr) {
    static_cast<TiffFile*>(self)->has_undeclared_samples_ = true;
  }
  return 1;
}

}  // namespace twinbit::detail
