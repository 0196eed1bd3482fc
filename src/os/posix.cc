// os.h on Linux.
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <malloc.h>
#include <pthread.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <system_error>
#include <tuple>
#include <utility>

#include "os/os.h"

namespace twinbit::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;  // Less the umask.
constexpr const char* kDescriptorFolder = "/proc/self/fd";

[[noreturn]] void fail(int error_number) {
  throw std::system_error(error_number, std::generic_category());
}

/// The result of a call that is negative on failure. It is made again if a signal breaks in.
template <class Call>
auto checked(const Call& call) {
  while (true) {
    const auto result = call();
    if (result >= 0) return result;
    if (errno != EINTR) fail(errno);
  }
}

std::vector<char*> arguments_of(std::vector<std::string>& words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  return arguments;
}

}  // namespace

int64_t second_level_cache_bytes() {
#ifdef _SC_LEVEL2_CACHE_SIZE
  return std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 0);
#else
  return 0;
#endif
}

void stop_keeping_large_blocks() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

void prefer_huge_pages([[maybe_unused]] void* block, [[maybe_unused]] size_t bytes) noexcept {
#ifdef MADV_HUGEPAGE
  constexpr size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, block, bytes) != nullptr)
    madvise(block, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

void* open_vulkan_loader() {
  void* const library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr : dlsym(library, "vkGetInstanceProcAddr");
}

std::optional<std::string> utf8_of_utf16(std::string bytes) {
  std::string text(bytes.size() / 2 * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  const iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<intptr_t>(converter) == -1) fail(errno);
  const bool converted = iconv(converter, &in, &in_left, &out, &out_left) == 0 || errno == EINVAL;
  iconv_close(converter);
  if (!converted) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

int64_t process_id() {
  return getpid();
}

fs::path own_program() {
  return fs::read_symlink("/proc/self/exe");
}

bool run_after_forks(void (*action)()) noexcept {
  return pthread_atfork(nullptr, nullptr, action) == 0;
}

void become(std::vector<std::string> words) {
  const std::vector<char*> arguments = arguments_of(words);
  execv(arguments[0], arguments.data());
  throw std::system_error(errno, std::generic_category(), "cannot start " + words[0]);
}

bool errors_go_to_terminal() {
  return isatty(STDERR_FILENO) != 0;
}

void send_output_to_errors() {
  checked([] { return dup2(STDERR_FILENO, STDOUT_FILENO); });
}

std::FILE* open_to_read(const fs::path& file) {
  return std::fopen(file.c_str(), "rbe");
}

std::FILE* open_memory(std::string_view bytes) {
  return fmemopen(const_cast<char*>(bytes.data()), bytes.size(), "rb");
}

int descriptor_of(std::FILE* stream) {
  return fileno(stream);
}

int open_to_write(const fs::path& file) {
  return checked([&] { return open(file.c_str(), O_WRONLY | O_CLOEXEC); });
}

int create(const fs::path& file) {
  return checked(
      [&] { return open(file.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kNewFileMode); });
}

std::optional<int> create_nameless([[maybe_unused]] const fs::path& folder) {
#ifdef O_TMPFILE
  // An unprivileged process can name the file only through /proc.
  if (access(kDescriptorFolder, X_OK) == 0) {
    const int descriptor = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kNewFileMode);
    if (descriptor >= 0) return descriptor;
  }
#endif
  return std::nullopt;
}

void give_name(int nameless, const fs::path& file) {
  const fs::path source = path_of(nameless);
  checked(
      [&] { return linkat(AT_FDCWD, source.c_str(), AT_FDCWD, file.c_str(), AT_SYMLINK_FOLLOW); });
}

int create_temporary(const fs::path& folder) {
  std::string name = folder / "twinbit-XXXXXX";
  const int descriptor = mkostemp(name.data(), O_CLOEXEC);
  if (descriptor < 0) fail(errno);
  unlink(name.c_str());
  return descriptor;
}

fs::path path_of(int descriptor) {
  return fmt::format("{}/{}", kDescriptorFolder, descriptor);
}

int duplicate(int descriptor) {
  return checked([&] { return fcntl(descriptor, F_DUPFD_CLOEXEC, 0); });
}

void close(int descriptor) noexcept {
  ::close(descriptor);
}

int64_t read(int descriptor, int64_t offset, std::span<std::byte> into) {
  int64_t done = 0;
  while (done < std::ssize(into)) {
    const ssize_t got = checked(
        [&] { return pread(descriptor, into.data() + done, into.size() - done, offset + done); });
    if (got == 0) break;
    done += got;
  }
  return done;
}

void write(int descriptor, std::optional<int64_t> offset, std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t put = checked([&] {
      return offset ? pwrite(descriptor, bytes.data(), bytes.size(), *offset)
                    : ::write(descriptor, bytes.data(), bytes.size());
    });
    if (put == 0) fail(ENOSPC);
    bytes = bytes.subspan(put);
    if (offset) *offset += put;
  }
}

void reserve(int descriptor, int64_t bytes) {
  checked([&] {
    const int result = fallocate(descriptor, 0, 0, bytes);
    return result != 0 && errno == EOPNOTSUPP ? ftruncate(descriptor, bytes) : result;
  });
}

// A network file system may report a full disk only when a descriptor is closed.
void confirm_writes(int descriptor) {
  if (::close(duplicate(descriptor)) != 0) fail(errno);
}

void require_write_permission(const fs::path& file) {
  checked([&] { return faccessat(AT_FDCWD, file.c_str(), W_OK, AT_EACCESS); });
}

void copy_permissions(const fs::path& from, int to) noexcept {
  struct stat old{};
  if (stat(from.c_str(), &old) != 0) return;
  // Only root may give a file away.
  if (fchown(to, old.st_uid, old.st_gid) != 0)
    std::ignore = fchown(to, static_cast<uid_t>(-1), old.st_gid);
  fchmod(to, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

// The time of the last change of status, unlike that of modification, cannot be set back.
std::optional<FileStamp> stamp_of(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return FileStamp{static_cast<int64_t>(status.st_dev), static_cast<int64_t>(status.st_ino),
                   status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
}

Child::Child(std::vector<std::string> words, int messages, int shared) {
  const std::vector<char*> arguments = arguments_of(words);
  // Unlike a pipe, a socket can be written with no SIGPIPE if the child has gone.
  std::array<int, 2> ends{};
  checked([&] { return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, messages, STDERR_FILENO);
  // Onto itself, which keeps it open in the child.
  posix_spawn_file_actions_adddup2(&actions, shared, shared);
  const int error =
      posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  if (error != 0) {
    close(ends[0]);
    fail(error);
  }
  input_ = ends[0];
}

Child::~Child() {
  if (process_ == 0) return;
  kill(process_, SIGKILL);
  wait();
}

bool Child::send(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EINTR) continue;
    if (sent < 0) return false;
    bytes = bytes.subspan(sent);
  }
  return true;
}

std::optional<std::string> Child::finish() {
  const int status = wait();
  if (status == 0) return std::nullopt;
  return WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                             : fmt::format("status {}", WEXITSTATUS(status));
}

int Child::wait() noexcept {
  if (process_ == 0) return 0;
  close(std::exchange(input_, -1));
  const pid_t process = std::exchange(process_, 0);
  int status = 0;
  while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
  return status;
}

}  // namespace twinbit::os
