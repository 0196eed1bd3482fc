#include "files/scratch_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <vector>

#include "twinbit/error.h"

namespace twinbit::cli {
namespace {

[[noreturn]] void give_up(std::string_view action, int error_number) {
  throw Error(ErrorKind::file_system,
              fmt::format("cannot {}: {}", action, std::generic_category().message(error_number)));
}

}  // namespace

void Descriptor::reset(int number) {
  if (number_ >= 0) close(number_);
  number_ = number;
}

ScratchFile::ScratchFile() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  const std::string action = "make a temporary file in " + folder + " (TMPDIR moves it)";
  std::string name = folder + "/twinbit-XXXXXX";
  descriptor_.reset(mkostemp(name.data(), O_CLOEXEC));
  if (descriptor() < 0) give_up(action, errno);
  unlink(name.c_str());
}

std::filesystem::path ScratchFile::path() const {
  return fmt::format("/proc/self/fd/{}", descriptor());
}

void ScratchFile::read(const std::function<void(std::span<const std::byte>)>& take) const {
  std::vector<std::byte> piece(size_t{1} << 20);
  for (off_t offset = 0;;) {
    const ssize_t count = pread(descriptor(), piece.data(), piece.size(), offset);
    if (count == 0) return;
    if (count < 0) give_up("read a temporary file", errno);
    take(std::span(piece).first(count));
    offset += count;
  }
}

}  // namespace twinbit::cli
