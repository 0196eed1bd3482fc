#include "io/text/text_file.h"

#include <optional>
#include <system_error>

#include "io/file_errors.h"
#include "io/gzip.h"
#include "os/os.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kHeadBytes = 4096;

std::optional<std::string> from_utf16(std::string bytes) {
  try {
    return os::utf8_of_utf16(std::move(bytes));
  } catch (const std::system_error&) {
    unsupported("this system cannot convert UTF-16; save the file as UTF-8");
  }
}

std::optional<std::string> decode(std::string bytes) {
  constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::optional<std::string> text = is_utf16 ? from_utf16(std::move(bytes)) : std::move(bytes);
  if (!text || text->find('\0') != std::string::npos) return std::nullopt;
  if (text->starts_with(kUtf8Mark)) text->erase(0, kUtf8Mark.size());
  return text;
}

}  // namespace

std::string read_text(InputFile& file, int64_t limit) {
  if (file.size() > limit) bad_file("the file is past its format's limit of {} MiB", limit >> 20);
  std::optional<std::string> text =
      decode(file.head(2) == kGzipSignature ? gunzip(file, limit) : file.head(file.size()));
  if (!text) unsupported("it is not text, in UTF-8 or in UTF-16 with a byte order mark");
  return std::move(*text);
}

std::string text_head(InputFile& file) {
  return decode(file.head(kHeadBytes)).value_or("");
}

}  // namespace twinbit::detail
