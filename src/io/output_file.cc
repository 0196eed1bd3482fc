// The new file is written with no name (O_TMPFILE), so the kernel removes it however the process
// ends. Where the file system cannot do that, it has a hidden name beside its target.
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <system_error>
#include <tuple>
#include <utility>

#include "core/fail.h"
#include "twinbit/io.h"

namespace twinbit {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;  // Less the umask.
constexpr const char* kDescriptorFolder = "/proc/self/fd";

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

// Offers hidden names in `folder` to `create` until one is free. On failure it returns an empty
// path, with the cause in errno.
template <class Create>
fs::path claim_hidden_name(const fs::path& folder, const Create& create) {
  static std::atomic<uint64_t> serial{0};
  while (true) {
    fs::path name = folder / fmt::format(".twinbit-{}-{}.tmp", getpid(), serial++);
    if (create(name)) return name;
    if (errno != EEXIST) return {};
  }
}

int open_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  // An unprivileged process can name the file only through /proc.
  if (access(kDescriptorFolder, X_OK) == 0) {
    return open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewFileMode);
  }
#endif
  return -1;
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path) {
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && (errno != ENOENT || !path.has_filename())) give_up(errno);
  if (exists && !S_ISREG(old.st_mode)) {
    // Replacing /dev/null or a pipe would destroy it. A folder fails here.
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) give_up(errno);
    return;
  }
  // Renaming would get round a file's write protection.
  if (exists && faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) give_up(errno);

  open_replacement();
  if (exists) {
    // Only root may give a file away, and some file systems have no permissions.
    if (fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
      std::ignore = fchown(descriptor_, static_cast<uid_t>(-1), old.st_gid);
    }
    fchmod(descriptor_, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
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
  // A network file system may report a full disk only when a descriptor is closed.
  const int duplicate = fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
  if (duplicate < 0 || close(duplicate) != 0) give_up(errno);
  if (!target_.empty()) give_name();
  close(std::exchange(descriptor_, -1));
}

void OutputFile::open_replacement() {
  std::error_code error;
  target_ = fs::absolute(follow_links(path_), error);
  if (error) give_up(error.value());
  descriptor_ = open_nameless(target_.parent_path());
  if (descriptor_ >= 0) return;
  temporary_ = claim_hidden_name(target_.parent_path(), [&](const fs::path& name) {
    descriptor_ = open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode);
    return descriptor_ >= 0;
  });
  if (temporary_.empty()) give_up(errno);
}

void OutputFile::give_name() {
  if (temporary_.empty()) {
    const std::string source = fmt::format("{}/{}", kDescriptorFolder, descriptor_);
    const auto link_as = [&](const fs::path& name) {
      return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(target_)) return;
    // A link cannot replace a file; a rename can.
    if (errno == EEXIST) temporary_ = claim_hidden_name(target_.parent_path(), link_as);
    if (temporary_.empty()) give_up(errno);
  }
  if (std::rename(temporary_.c_str(), target_.c_str()) != 0) give_up(errno);
  temporary_.clear();
}

void OutputFile::put(std::span<const std::byte> bytes, std::optional<int64_t> offset) {
  require_open();
  while (!bytes.empty()) {
    const ssize_t written = offset ? pwrite(descriptor_, bytes.data(), bytes.size(), *offset)
                                   : ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno == EINTR) continue;
    if (written <= 0) give_up(written < 0 ? errno : ENOSPC);
    bytes = bytes.subspan(written);
    if (offset) *offset += written;
  }
}

void OutputFile::require_open() const {
  if (descriptor_ < 0) {
    detail::fail(ErrorKind::file_system, "cannot write {}: it was committed, or a write failed",
                 path_.string());
  }
}

void OutputFile::discard() {
  if (descriptor_ >= 0) close(std::exchange(descriptor_, -1));
  if (!temporary_.empty()) unlink(temporary_.c_str());
  temporary_.clear();
}

void OutputFile::give_up(int error_number) {
  discard();
  detail::fail(ErrorKind::file_system, "cannot write {}: {}", path_.string(),
               error_number == ENOENT ? "its folder does not exist"
                                      : std::generic_category().message(error_number));
}

}  // namespace twinbit
