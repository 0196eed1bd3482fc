#include <algorithm>
#include <vector>

#include "core/fail.h"
#include "io/size_limits.h"
#include "io/tiff_file.h"
#include "io/writers.h"

namespace twinbit::detail {
namespace {

constexpr PictureRules kRules = {.name = "TIFF",
                                 .max_side = kMaxSide,
                                 .depth = PictureRules::Depth::any_type,
                                 .has_alpha = true,
                                 .max_profile_bytes = kMaxMetadataBytes};

constexpr int64_t kStripBytes = int64_t{1} << 18;
// Classic TIFF's offsets have 32 bits. This leaves room for pixels that do not compress.
constexpr int64_t kMaxClassicBytes = 4'000'000'000;

// libtiff appends, but for the header's link to the page, which it fills in last.
class GrowingFile : public TiffStorage {
 public:
  explicit GrowingFile(OutputFile& file) : file_(file) {}

  int64_t size() const override { return size_; }
  void read(int64_t, void*, int64_t) override { refuse("the file is open for writing"); }
  void write(int64_t offset, const void* from, int64_t bytes) override {
    file_.overwrite(offset, bytes_at(from, bytes));
    size_ = std::max(size_, offset + bytes);
  }

 private:
  OutputFile& file_;
  int64_t size_ = 0;
};

int sample_format(Type type) {
  switch (type) {
    case Type::float32:
    case Type::float64:
      return SAMPLEFORMAT_IEEEFP;
    case Type::int8:
    case Type::int16:
    case Type::int32:
    case Type::int64:
      return SAMPLEFORMAT_INT;
    default:
      return SAMPLEFORMAT_UINT;
  }
}

void describe(const Picture& picture, const TiffFile& tiff) {
  tiff.set_field(TIFFTAG_IMAGEWIDTH, static_cast<uint32_t>(picture.width()));
  tiff.set_field(TIFFTAG_IMAGELENGTH, static_cast<uint32_t>(picture.height()));
  tiff.set_field(TIFFTAG_SAMPLESPERPIXEL, picture.channels());
  tiff.set_field(TIFFTAG_BITSPERSAMPLE, picture.bits());
  tiff.set_field(TIFFTAG_SAMPLEFORMAT, sample_format(picture.pixels.type()));
  tiff.set_field(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  tiff.set_field(TIFFTAG_PHOTOMETRIC, picture.is_gray() ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  if (picture.has_alpha()) {
    const uint16_t kind = EXTRASAMPLE_UNASSALPHA;
    tiff.set_field(TIFFTAG_EXTRASAMPLES, 1, &kind);
  }
  if (!picture.profile.empty()) {
    tiff.set_field(TIFFTAG_ICCPROFILE, static_cast<uint32_t>(picture.profile.size()),
                   picture.profile.data());
  }
  tiff.set_field(TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  tiff.set_field(TIFFTAG_ZIPQUALITY, 1);
  // Many readers know no predictor for wider samples.
  if (picture.bits() <= 16) tiff.set_field(TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
}

}  // namespace

void encode_tiff(const WriteJob& job) {
  const Picture picture = fit_picture(job.image, kRules, job.warnings);
  GrowingFile storage(job.file);
  const TiffFile tiff(storage, picture.pixels.bytes() > kMaxClassicBytes ? "w8" : "w");
  describe(picture, tiff);
  const int64_t strip_rows =
      std::clamp<int64_t>(kStripBytes / picture.row_bytes(), 1, picture.height());
  tiff.set_field(TIFFTAG_ROWSPERSTRIP, static_cast<uint32_t>(strip_rows));

  // libtiff is free to change the buffer that it encodes.
  std::vector<uint8_t> strip;
  for (int64_t top = 0; top < picture.height(); top += strip_rows) {
    strip.assign(picture.row(top), picture.row(std::min(top + strip_rows, picture.height())));
    tiff.check(TIFFWriteEncodedStrip(tiff.handle(), top / strip_rows, strip.data(),
                                     std::ssize(strip)) >= 0);
  }
  tiff.check(TIFFWriteDirectory(tiff.handle()) != 0);
}

}  // namespace twinbit::detail
