// The new file is written with no name, so the system removes it however the process ends. Where
// the file system cannot do that, it has a hidden name beside its target.
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "core/fail.h"
#include "os/os.h"
#include "twinbit/io.h"

namespace twinbit {
namespace {

namespace fs = std::filesystem;

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int kMaxLinks = 40;
  for (int links = 0; links < kMaxLinks; ++links) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

/// False if `create` finds the name taken.
template <class Create>
bool claim(const fs::path& name, const Create& create) {
  try {
    create(name);
    return true;
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::file_exists) throw;
    return false;
  }
}

template <class Create>
fs::path claim_hidden_name(const fs::path& folder, const Create& create) {
  static std::atomic<uint64_t> serial{0};
  while (true) {
    fs::path name = folder / fmt::format(".twinbit-{}-{}.tmp", os::process_id(), serial++);
    if (claim(name, create)) return name;
  }
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  std::error_code absence;
  const fs::file_status old = fs::status(path, absence);
  if (absence && (absence != std::errc::no_such_file_or_directory || !path.has_filename()))
    give_up(absence.value());
  try {
    if (exists(old) && !is_regular_file(old)) {
      // Replacing /dev/null or a pipe would destroy it. A folder fails here.
      descriptor_ = os::open_to_write(path);
      return;
    }
    // Renaming would get round a file's write protection.
    if (exists(old)) os::require_write_permission(path);
    open_replacement();
    if (exists(old)) os::copy_permissions(path, descriptor_);
  } catch (const std::system_error& error) {
    give_up(error.code().value());
  }
}

OutputFile::~OutputFile() {
  discard();
}

void OutputFile::write(std::span<const std::byte> bytes) {
  put(bytes, std::nullopt);
}

void OutputFile::overwrite(int64_t offset, std::span<const std::byte> bytes) {
  put(bytes, offset);
}

void OutputFile::commit() {
  require_open();
  try {
    os::confirm_writes(descriptor_);
    if (!target_.empty()) give_name();
  } catch (const std::system_error& error) {
    give_up(error.code().value());
  }
  os::close(std::exchange(descriptor_, -1));
}

void OutputFile::open_replacement() {
  target_ = fs::absolute(follow_links(path_));
  descriptor_ = os::create_nameless(target_.parent_path()).value_or(-1);
  if (descriptor_ >= 0) return;
  temporary_ = claim_hidden_name(target_.parent_path(),
                                 [&](const fs::path& name) { descriptor_ = os::create(name); });
}

void OutputFile::give_name() {
  if (temporary_.empty()) {
    const auto link_as = [&](const fs::path& name) { os::give_name(descriptor_, name); };
    if (claim(target_, link_as)) return;
    // A link cannot replace a file; a rename can.
    temporary_ = claim_hidden_name(target_.parent_path(), link_as);
  }
  fs::rename(temporary_, target_);
  temporary_.clear();
}

void OutputFile::put(std::span<const std::byte> bytes, std::optional<int64_t> offset) {
  require_open();
  try {
    os::write(descriptor_, offset, bytes);
  } catch (const std::system_error& error) {
    give_up(error.code().value());
  }
}

void OutputFile::require_open() const {
  if (descriptor_ < 0) {
    detail::fail(ErrorKind::file_system, "cannot write {}: it was committed, or a write failed",
                 path_.string());
  }
}

void OutputFile::discard() {
  if (descriptor_ >= 0) os::close(std::exchange(descriptor_, -1));
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
  temporary_.clear();
}

void OutputFile::give_up(int error_number) {
  discard();
  detail::fail(ErrorKind::file_system, "cannot write {}: {}", path_.string(),
               error_number == ENOENT ? "its folder does not exist"
                                      : std::generic_category().message(error_number));
}

}  // namespace twinbit
