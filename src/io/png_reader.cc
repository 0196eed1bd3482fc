#include <string>
#include <vector>

#include "io/png_codec.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

using namespace std::string_view_literals;

void read_bytes(png_structp png, png_bytep into, size_t bytes) {
  auto& file = *static_cast<InputFile*>(png_get_io_ptr(png));
  PngCodec::of(png).bridge.call_back([&] { file.read(into, static_cast<int64_t>(bytes)); });
}

// Only some builds of libpng know of animation, so we look for its chunk ourselves.
bool is_animated(InputFile& file) {
  constexpr int64_t kSignatureBytes = 8;
  constexpr int64_t kChecksumBytes = 4;
  std::string length_and_name(8, '\0');
  file.seek(kSignatureBytes);
  while (file.read_some(length_and_name.data(), 8) == 8 && !length_and_name.ends_with("IDAT")) {
    if (length_and_name.ends_with("acTL")) return true;
    file.seek(file.position() + big_endian(length_and_name, 0, 4) + kChecksumBytes);
  }
  return false;
}

AnyArray read_pixels(PngCodec& codec, int64_t file_bytes) {
  png_structp png = codec.png;
  png_infop info = codec.info;
  const int64_t width = png_get_image_width(png, info);
  const int64_t height = png_get_image_height(png, info);
  check_picture_size(width, height);
  check_file_holds(static_cast<int64_t>(png_get_rowbytes(png, info)) * height, file_bytes,
                   kDeflateExpansion);

  int passes = 1;
  codec.bridge.enter([&] {
    png_set_expand(png);
    png_set_swap(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
  });
  const Type type = png_get_bit_depth(png, info) == 16 ? Type::uint16 : Type::uint8;
  const AnyArray pixels = new_picture(type, width, height, png_get_channels(png, info));
  const int64_t row_bytes = pixels.bytes() / height;
  codec.bridge.enter([&] {
    for (int64_t row = 0; row < passes * height; ++row) {
      png_read_row(png, static_cast<png_bytep>(pixels.address()) + row % height * row_bytes,
                   nullptr);
    }
    png_read_end(png, info);
  });
  return pixels;
}

std::vector<uint8_t> profile_of(const PngCodec& codec) {
  png_charp name = nullptr;
  int compression = 0;
  png_bytep data = nullptr;
  png_uint_32 size = 0;
  png_get_iCCP(codec.png, codec.info, &name, &compression, &data, &size);
  return {data, data + size};
}

int orientation_of(const PngCodec& codec) {
  png_bytep data = nullptr;
  png_uint_32 size = 0;
  png_get_eXIf_1(codec.png, codec.info, &size, &data);
  return exif_orientation({data, size});
}

}  // namespace

Decoded decode_png(InputFile& file) {
  PngCodec codec(PngCodec::Direction::read);
  codec.bridge.enter([&] {
    png_set_read_fn(codec.png, &file, read_bytes);
    png_set_chunk_malloc_max(codec.png, kMaxMetadataBytes);
    // Text is of no use here and can unpack to gigabytes. The colour chunks are of no use either,
    // and libpng drops the profile when they disagree with it.
    constexpr std::string_view kSkipped = "tEXt\0zTXt\0iTXt\0gAMA\0cHRM\0sRGB\0"sv;
    png_set_keep_unknown_chunks(codec.png, PNG_HANDLE_CHUNK_NEVER, as_octets(kSkipped).data(),
                                kSkipped.size() / 5);
    png_read_info(codec.png, codec.info);
  });
  Decoded decoded;
  decoded.image.pixels = read_pixels(codec, file.size());
  decoded.image.icc_profile = profile_of(codec);
  decoded.orientation = orientation_of(codec);
  if (is_animated(file)) {
    decoded.image.warnings.emplace_back("only the first frame of the animation was read");
  }
  return decoded;
}

}  // namespace twinbit::detail
