#include <cstdlib>
#include <cstring>
#include <vector>

#include "io/cmyk.h"
#include "io/jpeg_codec.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

using Decoder = JpegCodec<jpeg_decompress_struct>;

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kProfileMarker = JPEG_APP0 + 2;
constexpr unsigned kWholeMarker = 0xFFFF;
// Encoders write about 10. Each one costs a pass over the image, however short it is.
constexpr int kMaxScans = 500;

void check_scan_count(j_common_ptr common) {
  if (reinterpret_cast<j_decompress_ptr>(common)->input_scan_number <= kMaxScans) return;
  Decoder::bridge_of(common).call_back(
      [] { bad_file("the JPEG is past the limit of {} scans", kMaxScans); });
}

void check_header(const jpeg_decompress_struct& state, int64_t file_bytes) {
  check_picture_size(state.image_width, state.image_height);
  if (state.out_color_space == JCS_UNKNOWN) {
    unsupported("a JPEG with {} components is not read", state.num_components);
  }
  // Huffman coding spends at least one bit on each block. Arithmetic coding has no such floor.
  if (state.arith_code) return;
  const jpeg_component_info& first = state.comp_info[0];
  check_file_holds(int64_t{first.width_in_blocks} * first.height_in_blocks, file_bytes, 8);
}

int orientation_of(const jpeg_decompress_struct& state) {
  for (auto* marker = state.marker_list; marker != nullptr; marker = marker->next) {
    // XMP uses the same marker.
    if (marker->marker == kExifMarker && marker->data_length > 4 &&
        std::memcmp(marker->data, "Exif", 4) == 0) {
      return exif_orientation({marker->data, marker->data_length});
    }
  }
  return kUpright;
}

std::vector<uint8_t> profile_of(Decoder& decoder) {
  JOCTET* data = nullptr;
  unsigned size = 0;
  decoder.bridge.enter([&] { jpeg_read_icc_profile(&decoder.state, &data, &size); });
  const Owned<JOCTET, std::free> owner(data);
  return {data, data + size};
}

AnyArray read_pixels(Decoder& decoder) {
  jpeg_decompress_struct& state = decoder.state;
  const AnyArray pixels =
      new_picture(Type::uint8, state.image_width, state.image_height, state.num_components);
  std::vector<JSAMPROW> rows(state.image_height);
  for (size_t y = 0; y < rows.size(); ++y) {
    rows[y] = static_cast<JSAMPROW>(pixels.address()) + y * pixels.strides()[0];
  }
  decoder.bridge.enter([&] {
    jpeg_start_decompress(&state);
    while (state.output_scanline < rows.size()) {
      jpeg_read_scanlines(&state, &rows[state.output_scanline],
                          rows.size() - state.output_scanline);
    }
    jpeg_finish_decompress(&state);
  });
  return pixels;
}

}  // namespace

Decoded decode_jpeg(InputFile& file) {
  check_held_file_size(file.size());
  const std::string content = file.head(file.size());
  jpeg_progress_mgr progress{.progress_monitor = check_scan_count};
  Decoder decoder;
  jpeg_decompress_struct& state = decoder.state;
  decoder.bridge.enter([&] {
    jpeg_create_decompress(&state);
    state.progress = &progress;
    jpeg_mem_src(&state, as_octets(content).data(), content.size());
    jpeg_save_markers(&state, kExifMarker, kWholeMarker);
    jpeg_save_markers(&state, kProfileMarker, kWholeMarker);
    jpeg_read_header(&state, TRUE);
  });
  check_header(state, file.size());

  Decoded decoded{.orientation = orientation_of(state)};
  Image& image = decoded.image;
  image.icc_profile = profile_of(decoder);
  image.pixels = read_pixels(decoder);
  if (state.out_color_space == JCS_CMYK) {
    // Photoshop stores inks inverted, and every other writer follows it.
    for (uint8_t& ink : samples_of<uint8_t>(image.pixels)) ink = ~ink;
    convert_cmyk_to_rgb(image);
  }
  return decoded;
}

}  // namespace twinbit::detail
