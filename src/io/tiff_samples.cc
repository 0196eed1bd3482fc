#include "io/tiff_samples.h"

#include <algorithm>
#include <array>

#include "io/file_errors.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

constexpr int kMaxSamples = 64;

// A strip is a tile as wide as the page, so both are called blocks.
struct Blocks {
  explicit Blocks(const TiffFile& tiff)
      : are_tiles(TIFFIsTiled(tiff.handle()) != 0),
        width(tiff.field<uint32_t>(are_tiles ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH)),
        height(are_tiles ? tiff.field<uint32_t>(TIFFTAG_TILELENGTH)
                         : std::min(tiff.field<uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                    tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH))),
        samples(tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE
                    ? 1
                    : tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL)),
        bits(tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE)) {}

  int64_t row_bytes() const { return (width * samples * bits + 7) / 8; }

  bool are_tiles;
  int64_t width;
  int64_t height;
  int samples;
  int bits;
};

Type sample_type(const TiffFile& tiff) {
  const int bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const int format = tiff.field<uint16_t>(TIFFTAG_SAMPLEFORMAT);
  const bool is_unsigned = format == SAMPLEFORMAT_UINT || format == SAMPLEFORMAT_VOID;
  if (is_unsigned && bits >= 1 && bits <= 16) return bits <= 8 ? Type::uint8 : Type::uint16;
  if (is_unsigned && bits == 32) return Type::uint32;
  if (is_unsigned && bits == 64) return Type::uint64;
  for (const Type type : {Type::int8, Type::int16, Type::int32, Type::int64}) {
    if (format == SAMPLEFORMAT_INT && bits == size_of(type) * 8) return type;
  }
  for (const Type type : {Type::float32, Type::float64}) {
    if (format == SAMPLEFORMAT_IEEEFP && bits == size_of(type) * 8) return type;
  }
  unsupported("a TIFF with {}-bit {} samples is not read; save it with 8, 16 or float 32 bits",
              bits,
              format == SAMPLEFORMAT_IEEEFP ? "float"
              : format > SAMPLEFORMAT_VOID  ? "complex"
                                            : "integer");
}

// The most that one stored byte can stand for, or 0 where the method sets no useful bound.
int64_t expansion_of(int compression) {
  switch (compression) {
    case COMPRESSION_NONE:
      return 1;
    case COMPRESSION_PACKBITS:
      return 64;
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE:
      return kDeflateExpansion;
    case COMPRESSION_LZW:
    case COMPRESSION_JPEG:
      return 4096;
    default:
      return 0;
  }
}

template <class T>
void widen(const Blocks& blocks, const uint8_t* packed, int64_t rows, T* samples) {
  for (int64_t y = 0; y < rows; ++y, packed += blocks.row_bytes()) {
    for (int64_t index = 0; index < blocks.width * blocks.samples; ++index) {
      *samples++ = packed_sample(packed, index, blocks.bits);
    }
  }
}

// Decodes the top rows of the block at (left, top) of `plane` into the packed view `rows`.
void read_block(const TiffFile& tiff, const Blocks& blocks, int64_t left, int64_t top, int plane,
                const AnyView& rows) {
  const int64_t height = rows.shape()[0];
  const int64_t bytes = height * blocks.row_bytes();
  const uint32_t index = blocks.are_tiles ? TIFFComputeTile(tiff.handle(), left, top, 0, plane)
                                          : TIFFComputeStrip(tiff.handle(), top, plane);
  const auto decode = [&](void* into) {
    const auto read = blocks.are_tiles ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    tiff.check(read(tiff.handle(), index, into, bytes) == bytes);
  };
  if (blocks.bits % 8 == 0) {
    decode(rows.address());
    return;
  }
  const Array<uint8_t> packed({bytes});
  decode(packed.data());
  if (blocks.bits < 8) {
    widen(blocks, packed.data(), height, static_cast<uint8_t*>(rows.address()));
  } else {
    widen(blocks, packed.data(), height, static_cast<uint16_t*>(rows.address()));
  }
}

}  // namespace

void check_tiff_page(const TiffFile& tiff, int64_t file_bytes) {
  const int64_t width = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
  const int64_t height = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH);
  const int64_t samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const Blocks blocks(tiff);
  check_picture_size(width, height);
  check_picture_size(blocks.width, blocks.height);
  if (samples > kMaxSamples) {
    bad_file("{} samples a pixel is past the limit of {}", samples, kMaxSamples);
  }
  checked_array_bytes(sample_type(tiff), std::array{width, height, samples});

  const int compression = tiff.field<uint16_t>(TIFFTAG_COMPRESSION);
  if (TIFFIsCODECConfigured(compression) == 0) {
    unsupported("TIFF compression {} is not read; save it with deflate or LZW", compression);
  }
  if (const int64_t expansion = expansion_of(compression); expansion > 0) {
    // Of subsampled colour, only the brightness is sure to be there in full.
    const bool is_subsampled = tiff.field<uint16_t>(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR;
    const int64_t pixels = std::max(width * height, blocks.width * blocks.height);
    check_file_holds(pixels * (is_subsampled ? 1 : samples) * blocks.bits / 8, file_bytes,
                     expansion);
  }
}

AnyArray read_tiff_samples(const TiffFile& tiff) {
  const int64_t width = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
  const int64_t height = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH);
  const int samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const Blocks blocks(tiff);
  const AnyArray result = new_picture(sample_type(tiff), width, height, samples);
  const AnyView page = with_channel_axis(result);
  const bool decodes_in_place = !blocks.are_tiles && blocks.samples == samples;
  const AnyArray block(result.type(),
                       {decodes_in_place ? 0 : blocks.height, blocks.width, blocks.samples});

  for (int plane = 0; plane < samples; plane += blocks.samples) {
    for (int64_t top = 0; top < height; top += blocks.height) {
      const int64_t rows = std::min(blocks.height, height - top);
      const AnyView band = page.slice(0, top, top + rows).slice(2, plane, plane + blocks.samples);
      if (decodes_in_place) {
        read_block(tiff, blocks, 0, top, plane, band);
        continue;
      }
      for (int64_t left = 0; left < width; left += blocks.width) {
        const int64_t columns = std::min(blocks.width, width - left);
        // A tile is stored whole, even where it overhangs the page.
        read_block(tiff, blocks, left, top, plane,
                   block.slice(0, 0, blocks.are_tiles ? blocks.height : rows));
        copy(block.slice(0, 0, rows).slice(1, 0, columns), band.slice(1, left, left + columns));
      }
    }
  }
  return result;
}

}  // namespace twinbit::detail
