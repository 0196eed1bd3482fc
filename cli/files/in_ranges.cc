#include "files/in_ranges.h"

#include "files/paths.h"
#include "print/terminal.h"
#include "twinbit/error.h"

namespace twinbit::cli {
namespace {

/// Ranges take this much memory by default, so they would save nothing on less.
constexpr int64_t kLargeBytes = 256 << 20;

}  // namespace

bool try_in_ranges(int64_t array_bytes, bool has_memory_limit, const std::filesystem::path& output,
                   const std::function<void()>& work) {
  if (!has_memory_limit && array_bytes <= kLargeBytes) return false;
  std::error_code ignored;
  if (std::filesystem::is_other(output, ignored)) {
    if (has_memory_limit) {
      print_warning(about_file(
          output, "a pipe or a device cannot be written in ranges, so the arrays are held whole"));
    }
    return false;
  }
  try {
    work();
    return true;
  } catch (const Error& error) {
    // The smallest range of a wide filter can pass the default limit, which nobody asked for.
    if (has_memory_limit || error.kind() != ErrorKind::out_of_memory) throw;
    return false;
  }
}

}  // namespace twinbit::cli
