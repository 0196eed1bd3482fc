#include <webp/encode.h>
#include <webp/mux.h>

#include <new>

#include "core/fail.h"
#include "io/owned.h"
#include "io/size_limits.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

constexpr PictureRules kRules = {.name = "WebP",
                                 .max_side = WEBP_MAX_DIMENSION,
                                 .gray = PictureRules::Gray::as_rgb,
                                 .has_alpha = true,
                                 .max_profile_bytes = kMaxMetadataBytes};

constexpr int kLosslessQuality = 100;
// Of 0 to 9. Higher efforts take many times as long for a few percent.
constexpr int kLosslessEffort = 2;

void compress(const Picture& picture, int quality, WebPMemoryWriter& output) {
  WebPConfig config{};
  WebPPicture source{};
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&source) == 0) {
    refuse("the installed libwebp is not the one that this program was built for");
  }
  config.quality = static_cast<float>(quality);
  if (quality == kLosslessQuality) {
    WebPConfigLosslessPreset(&config, kLosslessEffort);
    config.exact = 1;  // Keeps the colours under transparent pixels.
  }
  source.use_argb = config.lossless;
  source.width = static_cast<int>(picture.width());
  source.height = static_cast<int>(picture.height());
  source.writer = WebPMemoryWrite;
  source.custom_ptr = &output;

  const Owned<WebPPicture, WebPPictureFree> owner(&source);
  const auto take = picture.has_alpha() ? WebPPictureImportRGBA : WebPPictureImportRGB;
  if (take(&source, picture.row(0), static_cast<int>(picture.row_bytes())) == 0) {
    throw std::bad_alloc();
  }
  if (WebPEncode(&config, &source) != 0) return;
  if (source.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW ||
      source.error_code == VP8_ENC_ERROR_PARTITION_OVERFLOW) {
    refuse("the picture has more detail than lossy WebP can hold; use quality 100, or write .jpg");
  }
  throw std::bad_alloc();
}

void write_with_profile(const WebPData& plain, std::span<const uint8_t> profile, OutputFile& file) {
  const Owned<WebPMux, WebPMuxDelete> mux(allocated(WebPMuxCreate(&plain, 0)));
  const WebPData chunk{profile.data(), profile.size()};
  WebPData whole{};
  const Owned<WebPData, WebPDataClear> owner(&whole);
  if (WebPMuxSetChunk(mux.get(), "ICCP", &chunk, 0) != WEBP_MUX_OK ||
      WebPMuxAssemble(mux.get(), &whole) != WEBP_MUX_OK) {
    throw std::bad_alloc();
  }
  file.write(bytes_at(whole.bytes, whole.size));
}

}  // namespace

void encode_webp(const WriteJob& job) {
  const Picture picture = fit_picture(job.image, kRules, job.warnings);
  WebPMemoryWriter output{};
  WebPMemoryWriterInit(&output);
  const Owned<WebPMemoryWriter, WebPMemoryWriterClear> owner(&output);
  compress(picture, job.quality, output);
  if (picture.profile.empty()) {
    job.file.write(bytes_at(output.mem, output.size));
  } else {
    write_with_profile({output.mem, output.size}, picture.profile, job.file);
  }
}

}  // namespace twinbit::detail
