#include <webp/decode.h>
#include <webp/demux.h>

#include "io/file_errors.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/size_limits.h"

namespace twinbit::detail {
namespace {

// A flat picture of any size takes a few bytes, so the file's size sets no bound. This is the
// format's own limit for one frame; an animation's canvas is held to it too.
constexpr int64_t kMaxWebpPixels = int64_t{1} << 28;

// The bytes stay where they are, in the file's content.
std::span<const uint8_t> chunk_of(const WebPDemuxer* demuxer, const char* name) {
  WebPChunkIterator iterator{};
  if (WebPDemuxGetChunk(demuxer, name, 1, &iterator) == 0) return {};
  const std::span chunk(iterator.chunk.bytes, iterator.chunk.size);
  WebPDemuxReleaseChunkIterator(&iterator);
  return chunk;
}

void decode_still(const WebPData& data, const AnyView& pixels) {
  const auto decode = pixels.shape()[2] == 4 ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode(data.bytes, data.size, static_cast<uint8_t*>(pixels.address()), pixels.bytes(),
             static_cast<int>(pixels.strides()[0])) == nullptr) {
    bad_file("damaged WebP: its pixels cannot be decoded");
  }
}

void decode_first_frame(const WebPData& data, const AnyView& pixels) {
  const Owned<WebPAnimDecoder, WebPAnimDecoderDelete> decoder(WebPAnimDecoderNew(&data, nullptr));
  uint8_t* rgba = nullptr;
  int milliseconds = 0;
  if (!decoder || WebPAnimDecoderGetNext(decoder.get(), &rgba, &milliseconds) == 0) {
    bad_file("damaged WebP: its first frame cannot be decoded");
  }
  const Shape& shape = pixels.shape();
  copy(View<uint8_t>::adopt(rgba, {shape[0], shape[1], 4}).slice(2, 0, shape[2]), pixels);
}

}  // namespace

Decoded decode_webp(InputFile& file) {
  check_held_file_size(file.size());
  const std::string content = file.head(file.size());
  if (int64_t{little_endian(content, 4, 4)} + 8 > file.size()) truncated();
  const WebPData data{as_octets(content).data(), content.size()};
  const Owned<WebPDemuxer, WebPDemuxDelete> demuxer(WebPDemux(&data));
  WebPBitstreamFeatures features{};
  if (!demuxer || WebPGetFeatures(data.bytes, data.size, &features) != VP8_STATUS_OK) {
    bad_file("damaged WebP: its header cannot be read");
  }
  if (int64_t{features.width} * features.height > kMaxWebpPixels) {
    bad_file("{}x{} is past WebP's limit of {} pixels", features.width, features.height,
             kMaxWebpPixels);
  }

  Decoded decoded{.orientation = exif_orientation(chunk_of(demuxer.get(), "EXIF"))};
  Image& image = decoded.image;
  const std::span profile = chunk_of(demuxer.get(), "ICCP");
  image.icc_profile.assign(profile.begin(), profile.end());
  image.pixels =
      new_picture(Type::uint8, features.width, features.height, features.has_alpha != 0 ? 4 : 3);
  if (features.has_animation != 0) {
    decode_first_frame(data, image.pixels);
    image.warnings.emplace_back("only the first frame of the animation was read");
  } else {
    decode_still(data, image.pixels);
  }
  return decoded;
}

}  // namespace twinbit::detail
