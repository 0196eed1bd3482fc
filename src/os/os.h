// All that Twinbit asks of the operating system beyond standard C++. A port to another system is
// one more file beside posix.cc. What can fail throws `std::system_error`.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace twinbit::os {

// The machine and this process

/// 0 if it is not known.
int64_t second_level_cache_bytes();
/// From now on, freed blocks of a MiB or more go straight back to the system.
void stop_keeping_large_blocks();
/// A hint for a large block that is yet to be touched.
void prefer_huge_pages(void* block, size_t bytes) noexcept;
/// `vkGetInstanceProcAddr`, or null if there is no loader.
void* open_vulkan_loader();
/// `bytes` begin with a byte order mark. Nothing if they are not UTF-16; a character that the end
/// cuts in two is left out.
std::optional<std::string> utf8_of_utf16(std::string bytes);

int64_t process_id();
std::filesystem::path own_program();
/// `action` runs first in the child of each later fork. False if there is no memory for that.
bool run_after_forks(void (*action)()) noexcept;
/// Goes on as the program `words[0]`.
[[noreturn]] void become(std::vector<std::string> words);

bool errors_go_to_terminal();
/// What is written to standard output from now on goes to standard error.
void send_output_to_errors();

// Files. Other programs inherit none of these descriptors.

/// Null, with the cause in `errno`, if they fail.
std::FILE* open_to_read(const std::filesystem::path& file);
std::FILE* open_memory(std::string_view bytes);
int descriptor_of(std::FILE* stream);

/// A pipe or a device.
int open_to_write(const std::filesystem::path& file);
/// Fails with `file_exists` sooner than replace one.
int create(const std::filesystem::path& file);
/// A file in `folder` that the system removes however the process ends, unless it gets a name.
/// Nothing if the file system has no such files.
std::optional<int> create_nameless(const std::filesystem::path& folder);
/// Fails with `file_exists` sooner than replace one.
void give_name(int nameless, const std::filesystem::path& file);
/// A private file that never gets a name.
int create_temporary(const std::filesystem::path& folder);
/// It opens the file, in any process that has the descriptor under the same number.
std::filesystem::path path_of(int descriptor);
int duplicate(int descriptor);
void close(int descriptor) noexcept;

/// Returns fewer bytes than `into` holds only at the end of the file.
int64_t read(int descriptor, int64_t offset, std::span<std::byte> into);
/// At `offset`, or else after the last write.
void write(int descriptor, std::optional<int64_t> offset, std::span<const std::byte> bytes);
/// Makes the file this long, and claims the room if the file system can.
void reserve(int descriptor, int64_t bytes);
/// Brings out a failure of earlier writes that the system has put off.
void confirm_writes(int descriptor);

void require_write_permission(const std::filesystem::path& file);
/// With the owner, as far as the process and the file system allow.
void copy_permissions(const std::filesystem::path& from, int to) noexcept;

/// It changes with any change to the file, and when another takes its name.
using FileStamp = std::array<int64_t, 5>;
/// Nothing unless it is a regular file.
std::optional<FileStamp> stamp_of(const std::filesystem::path& file);

// Other programs

/// A program that reads what it is sent on its standard input.
class Child {
 public:
  /// Looks for `words[0]` on the PATH. All that it prints goes to `messages`, and it can open the
  /// `path_of(shared)`.
  Child(std::vector<std::string> words, int messages, int shared);
  /// Ends it, if it still runs.
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  /// False if it no longer reads.
  bool send(std::span<const std::byte> bytes) const;
  /// Ends its input and waits. Gives nothing for success, or else "status 1" or "signal 9".
  std::optional<std::string> finish();

 private:
  int wait() noexcept;

  int input_ = -1;
  int process_ = 0;
};

}  // namespace twinbit::os
