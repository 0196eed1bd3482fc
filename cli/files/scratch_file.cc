#include "files/scratch_file.h"

#include <fmt/core.h>

#include <cstdlib>
#include <system_error>
#include <vector>

#include "os/os.h"
#include "twinbit/error.h"

namespace twinbit::cli {
namespace {

[[noreturn]] void give_up(std::string_view action, const std::system_error& cause) {
  throw Error(ErrorKind::file_system, fmt::format("cannot {}: {}", action, cause.code().message()));
}

}  // namespace

ScratchFile::ScratchFile() {
  const char* const chosen = std::getenv("TMPDIR");
  const std::string folder = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  try {
    descriptor_ = os::create_temporary(folder);
  } catch (const std::system_error& error) {
    give_up("make a temporary file in " + folder + " (TMPDIR moves it)", error);
  }
}

ScratchFile::~ScratchFile() {
  os::close(descriptor_);
}

void ScratchFile::read(const std::function<void(std::span<const std::byte>)>& take) const {
  std::vector<std::byte> piece(size_t{1} << 20);
  try {
    for (int64_t offset = 0;;) {
      const int64_t count = os::read(descriptor_, offset, piece);
      if (count == 0) return;
      take(std::span(piece).first(count));
      offset += count;
    }
  } catch (const std::system_error& error) {
    give_up("read a temporary file", error);
  }
}

}  // namespace twinbit::cli
