#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <vector>

#include "io/bmp_format.h"
#include "io/file_errors.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

using namespace bmp;

// A run gives 128 pixels a byte. Skips give more, and this leaves room for any sane use of them.
constexpr int64_t kRunLengthExpansion = 4096;

struct Header {
  int64_t pixels_offset = 0;
  int64_t info_bytes = 0;
  int64_t width = 0;
  int64_t height = 0;
  bool is_top_down = false;
  int bits = 0;
  Compression compression = Compression::none;
  int64_t palette_size = 0;
  std::array<uint32_t, 4> masks{};  // Red, green, blue, alpha.
  int64_t profile_offset = 0;
  int64_t profile_bytes = 0;

  bool has_runs() const {
    return compression == Compression::rle8 || compression == Compression::rle4;
  }
  int64_t picture_row(int64_t stored_row) const {
    return is_top_down ? stored_row : height - 1 - stored_row;
  }
};

void check_encoding(const Header& header) {
  using enum Compression;
  const int bits = header.bits;
  const Compression compression = header.compression;
  const bool has_masks = compression == bit_fields || compression == alpha_bit_fields;
  if ((compression == none && (bits == 24 || (bits <= 32 && std::has_single_bit(0u + bits)))) ||
      (compression == rle8 && bits == 8) || (compression == rle4 && bits == 4) ||
      (has_masks && (bits == 16 || bits == 24 || bits == 32) &&
       header.info_bytes != kOs2HeaderBytes)) {
    return;
  }
  unsupported("a BMP with {} bits and compression {} is not read", bits,
              static_cast<uint32_t>(compression));
}

Header read_header(InputFile& file) {
  std::string bytes = file.head(kFileHeaderBytes + kV5HeaderBytes);
  Header header{.pixels_offset = little_endian(bytes, 10, 4),
                .info_bytes = little_endian(bytes, kFileHeaderBytes, 4)};
  if (file.size() < kFileHeaderBytes + header.info_bytes) truncated();
  bytes.resize(kFileHeaderBytes + kV5HeaderBytes);
  const auto field = [&](size_t offset, size_t size) {
    return little_endian(bytes, kFileHeaderBytes + offset, size);
  };

  const bool is_core = header.info_bytes == kCoreHeaderBytes;
  const int64_t height = static_cast<int32_t>(is_core ? field(6, 2) : field(8, 4));
  header.width = static_cast<int32_t>(field(4, is_core ? 2 : 4));
  header.height = std::abs(height);
  header.is_top_down = height < 0;
  header.bits = static_cast<int>(field(is_core ? 10 : 14, 2));
  if (header.info_bytes >= kInfoHeaderBytes) {
    header.compression = static_cast<Compression>(field(16, 4));
    header.palette_size = field(32, 4);
  }
  check_encoding(header);

  if (header.compression == Compression::none || header.has_runs()) {
    header.masks = header.bits == 16 ? std::array<uint32_t, 4>{0x7C00, 0x3E0, 0x1F}
                                     : std::array<uint32_t, 4>{0xFF0000, 0xFF00, 0xFF};
  } else {
    // The masks are at the same place, whether the header holds them or they follow it.
    const bool has_alpha = header.info_bytes >= kAlphaMaskHeaderBytes ||
                           header.compression == Compression::alpha_bit_fields;
    header.masks = {field(40, 4), field(44, 4), field(48, 4), has_alpha ? field(52, 4) : 0};
  }
  if (header.info_bytes == kV5HeaderBytes && field(56, 4) == big_endian("MBED", 0, 4)) {
    header.profile_offset = kFileHeaderBytes + int64_t{field(112, 4)};
    header.profile_bytes = field(116, 4);
  }
  return header;
}

std::vector<Color> read_palette(InputFile& file, const Header& header) {
  const int64_t start = kFileHeaderBytes + header.info_bytes;
  const int entry_bytes = header.info_bytes == kCoreHeaderBytes ? 3 : 4;
  int64_t size = std::min(int64_t{1} << header.bits, (header.pixels_offset - start) / entry_bytes);
  if (header.palette_size > 0) size = std::min(size, header.palette_size);
  if (size <= 0) bad_file("damaged BMP: its palette is missing");
  file.seek(start);
  std::vector<Color> palette(size);
  for (Color& color : palette) {
    std::array<uint8_t, 4> entry{};
    file.read(entry.data(), entry_bytes);
    color = {entry[2], entry[1], entry[0]};
  }
  return palette;
}

// BMP has no gray mode: gray is a palette that runs evenly from black to white.
bool is_gray_ramp(const std::vector<Color>& palette) {
  if (palette.size() != 2 && palette.size() != 256) return false;
  for (size_t index = 0; index < palette.size(); ++index) {
    const auto gray = static_cast<uint8_t>(index * 255 / (palette.size() - 1));
    if (palette[index] != Color{gray, gray, gray}) return false;
  }
  return true;
}

template <class Row>
void for_each_row(InputFile& file, const Header& header, const Row& take) {
  std::vector<uint8_t> stored(row_bytes(header.width, header.bits));
  for (int64_t row = 0; row < header.height; ++row) {
    file.read(stored.data(), std::ssize(stored));
    take(stored.data(), header.picture_row(row));
  }
}

void read_runs(InputFile& file, const Header& header, std::span<uint8_t> indices) {
  enum Escape { end_of_row, end_of_picture, skip };
  std::ranges::fill(indices, 0);
  int64_t x = 0;
  int64_t row = 0;
  // Some writers encode a row's padding too.
  const auto put = [&](uint32_t index) {
    if (x < header.width) indices[header.picture_row(row) * header.width + x] = index;
    ++x;
  };
  std::array<uint8_t, 256> data{};
  while (row < header.height) {
    file.read(data.data(), 2);
    const int count = data[0];
    const int code = data[1];
    if (count > 0) {
      for (int at = 0; at < count; ++at) {
        put(packed_sample(&data[1], at % (8 / header.bits), header.bits));
      }
    } else if (code == end_of_row) {
      x = 0;
      ++row;
    } else if (code == end_of_picture) {
      return;
    } else if (code == skip) {
      file.read(data.data(), 2);
      x += data[0];
      row += data[1];
    } else {
      file.read(data.data(), (code * header.bits + 15) / 16 * 2);
      for (int at = 0; at < code; ++at) put(packed_sample(data.data(), at, header.bits));
    }
  }
}

AnyArray read_indexed(InputFile& file, const Header& header) {
  std::vector<Color> palette = read_palette(file, header);
  const bool is_gray = is_gray_ramp(palette);
  palette.resize(256);  // Indices past the palette are black.

  const Array<uint8_t> indices({header.height, header.width});
  file.seek(header.pixels_offset);
  if (header.has_runs()) {
    read_runs(file, header, indices.elements());
  } else {
    for_each_row(file, header, [&](const uint8_t* stored, int64_t y) {
      uint8_t* to = indices.data() + y * header.width;
      for (int64_t x = 0; x < header.width; ++x) to[x] = packed_sample(stored, x, header.bits);
    });
  }

  const AnyArray pixels = new_picture(Type::uint8, header.width, header.height, is_gray ? 1 : 3);
  uint8_t* to = samples_of<uint8_t>(pixels).data();
  for (const uint8_t index : indices.elements()) {
    to = std::copy_n(palette[index].begin(), is_gray ? 1 : 3, to);
  }
  return pixels;
}

// One channel's bits within a pixel.
class BitField {
 public:
  explicit BitField(uint32_t mask) : mask_(mask), shift_(mask == 0 ? 0 : std::countr_zero(mask)) {}

  uint8_t of(uint32_t pixel) const {
    const uint64_t value = (pixel & mask_) >> shift_;
    const uint32_t maximum = mask_ >> shift_;
    return maximum == 255 || maximum == 0 ? value : value * 255 / maximum;
  }

 private:
  uint32_t mask_;
  int shift_;
};

AnyArray read_direct(InputFile& file, const Header& header) {
  const int channels = header.masks[3] != 0 ? 4 : 3;
  const std::vector<BitField> fields(header.masks.begin(), header.masks.begin() + channels);
  const AnyArray pixels = new_picture(Type::uint8, header.width, header.height, channels);
  const int pixel_bytes = header.bits / 8;
  const bool is_plain_bgr = header.bits == 24 && header.compression == Compression::none;
  file.seek(header.pixels_offset);
  for_each_row(file, header, [&](const uint8_t* stored, int64_t y) {
    uint8_t* to = static_cast<uint8_t*>(pixels.address()) + y * header.width * channels;
    for (int64_t x = 0; x < header.width; ++x, stored += pixel_bytes) {
      if (is_plain_bgr) {
        to = std::reverse_copy(stored, stored + 3, to);
        continue;
      }
      uint32_t pixel = 0;
      for (int byte = 0; byte < pixel_bytes; ++byte) pixel |= uint32_t{stored[byte]} << 8 * byte;
      for (const BitField& field : fields) *to++ = field.of(pixel);
    }
  });
  return pixels;
}

}  // namespace

Decoded decode_bmp(InputFile& file) {
  const Header header = read_header(file);
  check_picture_size(header.width, header.height);
  file.seek(header.pixels_offset);
  if (header.has_runs()) {
    check_file_holds(header.width * header.height, file.remaining(), kRunLengthExpansion);
  } else {
    check_file_holds(row_bytes(header.width, header.bits) * header.height, file.remaining());
  }

  Image image{.pixels = header.bits <= 8 ? read_indexed(file, header) : read_direct(file, header)};
  file.seek(header.profile_offset);
  check_file_holds(header.profile_bytes, file.remaining());
  image.icc_profile.resize(header.profile_bytes);
  file.read(image.icc_profile.data(), header.profile_bytes);
  return {std::move(image)};
}

}  // namespace twinbit::detail
