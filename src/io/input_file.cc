#include "io/input_file.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "io/file_errors.h"
#include "os/os.h"

namespace twinbit::detail {
namespace {

std::string last_error() {
  return std::generic_category().message(errno);
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) : name_(path.string()) {
  // The kind is checked first, as opening a pipe would wait for a writer.
  std::error_code error;
  const auto status = std::filesystem::status(path, error);
  if (error) give_up(error.message());
  if (is_directory(status)) give_up("it is a folder");
  if (!is_regular_file(status)) give_up("it is a pipe or a device; save it to a file first");

  stream_.reset(os::open_to_read(path));
  if (!stream_ || std::fseek(stream_.get(), 0, SEEK_END) != 0) give_up(last_error());
  size_ = position_ = std::ftell(stream_.get());
  seek(0);
}

InputFile::InputFile(std::string name, std::string_view bytes)
    : name_(std::move(name)), stream_(os::open_memory(bytes)), size_(std::ssize(bytes)) {
  if (!stream_) give_up(last_error());
}

int InputFile::descriptor() const {
  return os::descriptor_of(stream_.get());
}

void InputFile::seek(int64_t position) {
  // A damaged offset can be larger than the file system allows; reading there finds the end.
  if (std::fseek(stream_.get(), std::min(position, size_), SEEK_SET) != 0) give_up(last_error());
  position_ = position;
}

int64_t InputFile::read_some(void* into, int64_t bytes) {
  bytes = std::min(bytes, remaining());
  if (bytes == 0) return 0;
  const auto got = static_cast<int64_t>(std::fread(into, 1, bytes, stream_.get()));
  if (got < bytes && std::ferror(stream_.get()) != 0) give_up(last_error());
  position_ += got;
  return got;
}

void InputFile::read(void* into, int64_t bytes) {
  if (read_some(into, bytes) < bytes) truncated();
}

int InputFile::next_byte() {
  const int byte = std::getc(stream_.get());
  if (byte != EOF) {
    ++position_;
  } else if (std::ferror(stream_.get()) != 0) {
    give_up(last_error());
  }
  return byte;
}

std::string InputFile::head(int64_t bytes) {
  std::string result(std::min(bytes, size_), '\0');
  seek(0);
  read(result.data(), std::ssize(result));
  return result;
}

void InputFile::give_up(std::string_view cause) const {
  fail(ErrorKind::file_system, "cannot read {}: {}", name_, cause);
}

}  // namespace twinbit::detail
