#include "io/gltf/texture_image.h"

#include "io/file_errors.h"
#include "io/formats.h"
#include "io/readers.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMaxTextureSide = 16'384;

AnyArray decode_pixels(std::string_view bytes) {
  if (bytes.empty()) bad_file("it is empty");
  if (bytes.starts_with("\xABKTX")) unsupported("KTX2 is not read; export PNG, JPEG or WebP");
  InputFile file("a texture", bytes);
  const std::optional<FileFormat> format = format_of_content(file);
  file.seek(0);
  if (format == FileFormat::png) return decode_png(file).image.pixels;
  if (format == FileFormat::jpeg) return decode_jpeg(file).image.pixels;
  if (format == FileFormat::webp) return decode_webp(file).image.pixels;
  unsupported("it is not PNG, JPEG or WebP");
}

template <class Sample>
std::vector<uint8_t> as_rgb(const View<Sample>& picture) {
  const int64_t channels = picture.rank() == 3 ? picture.shape()[2] : 1;
  const int64_t step = channels < 3 ? 0 : 1;
  const Sample* from = picture.data();
  std::vector<uint8_t> rgb(picture.count() / channels * 3);
  for (size_t at = 0; at < rgb.size(); at += 3, from += channels) {
    for (int channel = 0; channel < 3; ++channel) {
      const Sample sample = from[channel * step];
      rgb[at + channel] = sizeof(Sample) == 1 ? sample : (sample + 128) / 257;
    }
  }
  return rgb;
}

}  // namespace

Texture decode_texture(std::string_view bytes) {
  const AnyArray picture = decode_pixels(bytes);
  const int64_t height = picture.shape()[0];
  const int64_t width = picture.shape()[1];
  if (width > kMaxTextureSide || height > kMaxTextureSide) {
    bad_file("{}x{} is past the limit of {} a side", width, height, kMaxTextureSide);
  }
  return {.width = static_cast<int>(width),
          .height = static_cast<int>(height),
          .pixels =
              picture.type() == Type::uint8 ? as_rgb<uint8_t>(picture) : as_rgb<uint16_t>(picture)};
}

}  // namespace twinbit::detail
