#include <algorithm>
#include <limits>
#include <string>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "io/bmp_format.h"
#include "io/size_limits.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

using namespace bmp;

constexpr PictureRules kRules = {.name = "BMP",
                                 .max_side = kMaxSide,
                                 .gray = PictureRules::Gray::kept_if_opaque,
                                 .has_alpha = true};

constexpr uint32_t kPixelsPerMetre = 3780;  // 96 an inch.

// Alpha needs the masks of the V4 header. All else gets the header that every reader knows.
std::string headers_of(const Picture& picture) {
  const int bits = picture.channels() * 8;
  const int info_bytes = picture.has_alpha() ? kV4HeaderBytes : kInfoHeaderBytes;
  const int palette_size = picture.is_gray() ? 256 : 0;
  const int pixels_offset = kFileHeaderBytes + info_bytes + palette_size * 4;
  const int64_t pixel_bytes = row_bytes(picture.width(), bits) * picture.height();
  if (pixels_offset + pixel_bytes > std::numeric_limits<uint32_t>::max()) {
    refuse("BMP holds at most 4 GiB, not {} bytes; write .png or .tif", pixel_bytes);
  }

  std::string bytes = "BM";
  const auto append_words = [&](std::initializer_list<int64_t> words) {
    for (const int64_t word : words) append_little_endian(bytes, word, 4);
  };
  append_words({pixels_offset + pixel_bytes, 0, pixels_offset});
  append_words({info_bytes, picture.width(), picture.height()});
  append_little_endian(bytes, 1, 2);  // Planes.
  append_little_endian(bytes, bits, 2);
  const Compression compression = picture.has_alpha() ? Compression::bit_fields : Compression::none;
  append_words({static_cast<int64_t>(compression), pixel_bytes, kPixelsPerMetre, kPixelsPerMetre,
                palette_size, 0});
  if (picture.has_alpha()) {
    append_words({0xFF0000, 0xFF00, 0xFF, 0xFF000000});
    bytes += "BGRs";  // "sRGB" as a little-endian number.
    bytes.resize(kFileHeaderBytes + info_bytes);
  }
  for (int gray = 0; gray < palette_size; ++gray) append_words({gray * 0x010101});
  return bytes;
}

}  // namespace

void encode_bmp(const WriteJob& job) {
  const Picture picture = fit_picture(job.image, kRules, job.warnings);
  job.file.write(bytes_of(headers_of(picture)));
  const int channels = picture.channels();
  const int64_t used_bytes = picture.row_bytes();
  std::vector<uint8_t> row(row_bytes(picture.width(), channels * 8));
  for (int64_t y = picture.height() - 1; y >= 0; --y) {
    std::copy_n(picture.row(y), used_bytes, row.begin());
    if (!picture.is_gray()) {
      for (int64_t at = 0; at < used_bytes; at += channels) std::swap(row[at], row[at + 2]);
    }
    job.file.write(bytes_at(row.data(), row.size()));
  }
}

}  // namespace twinbit::detail
