#include "io/png_codec.h"
#include "io/size_limits.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

constexpr PictureRules kRules = {.name = "PNG",
                                 .max_side = kMaxSide,
                                 .depth = PictureRules::Depth::bits16,
                                 .has_alpha = true,
                                 .max_profile_bytes = kMaxMetadataBytes};

void write_bytes(png_structp png, png_bytep data, size_t bytes) {
  auto& file = *static_cast<OutputFile*>(png_get_io_ptr(png));
  PngCodec::of(png).bridge.call_back([&] { file.write(bytes_at(data, bytes)); });
}

// libpng's default tries five filters a row at zlib's level 6. This is several times as fast, for
// photos about a seventh larger.
void choose_fast_compression(png_structp png) {
  constexpr size_t kChunkBytes = size_t{1} << 17;
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB | PNG_FILTER_UP);
  png_set_compression_level(png, 2);
  png_set_compression_buffer_size(png, kChunkBytes);
}

}  // namespace

void encode_png(const WriteJob& job) {
  const Picture picture = fit_picture(job.image, kRules, job.warnings);
  const int color_type = (picture.is_gray() ? 0 : PNG_COLOR_MASK_COLOR) |
                         (picture.has_alpha() ? PNG_COLOR_MASK_ALPHA : 0);
  PngCodec codec(PngCodec::Direction::write);
  png_structp png = codec.png;
  png_infop info = codec.info;
  codec.bridge.enter([&] {
    png_set_write_fn(png, &job.file, write_bytes, [](png_structp) {});
    choose_fast_compression(png);
    png_set_IHDR(png, info, picture.width(), picture.height(), picture.bits(), color_type,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    if (!picture.profile.empty()) {
      png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE, picture.profile.data(),
                   picture.profile.size());
    }
    png_write_info(png, info);
    png_set_swap(png);
    for (int64_t y = 0; y < picture.height(); ++y) png_write_row(png, picture.row(y));
    png_write_end(png, nullptr);
  });
  if (!picture.profile.empty() && png_get_valid(png, info, PNG_INFO_iCCP) == 0) {
    job.warnings.emplace_back("the ICC profile is not valid for PNG: it was left out");
  }
}

}  // namespace twinbit::detail
