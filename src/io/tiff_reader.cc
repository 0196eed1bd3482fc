// What a TIFF page's samples mean: colour model, alpha, profile and orientation.
#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>
#include <vector>

#include "io/cmyk.h"
#include "io/file_errors.h"
#include "io/readers.h"
#include "io/samples.h"
#include "io/tiff_samples.h"

namespace twinbit::detail {
namespace {

class StoredFile : public TiffStorage {
 public:
  explicit StoredFile(InputFile& file) : file_(file) {}

  int64_t size() const override { return file_.size(); }
  void read(int64_t offset, void* into, int64_t bytes) override {
    file_.seek(offset);
    file_.read(into, bytes);
  }
  void write(int64_t, const void*, int64_t) override { refuse("the file is open for reading"); }

 private:
  InputFile& file_;
};

enum class TiffAlpha { none, straight, premultiplied };

// What the first sample after the colours is.
TiffAlpha alpha_of(const TiffFile& tiff, int colors) {
  const int samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  uint16_t count = 0;
  const uint16_t* kinds = nullptr;
  TIFFGetField(tiff.handle(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  if (samples <= colors) return TiffAlpha::none;
  // OpenCV and others write RGBA with no ExtraSamples tag.
  if (count == 0 || tiff.has_undeclared_samples()) {
    return samples == colors + 1 ? TiffAlpha::straight : TiffAlpha::none;
  }
  if (kinds[0] == EXTRASAMPLE_ASSOCALPHA) return TiffAlpha::premultiplied;
  return kinds[0] == EXTRASAMPLE_UNASSALPHA ? TiffAlpha::straight : TiffAlpha::none;
}

int color_count(const TiffFile& tiff, int model) {
  if (model == PHOTOMETRIC_SEPARATED) return 4;
  if (model == PHOTOMETRIC_RGB) return 3;
  // GDAL labels three bands of more than 8 bits as gray with two extra samples.
  const bool has_three_bands = model == PHOTOMETRIC_MINISBLACK &&
                               tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) == 3 &&
                               alpha_of(tiff, 1) == TiffAlpha::none;
  return has_three_bands ? 3 : 1;
}

AnyArray first_channels(const AnyView& picture, int channels) {
  const AnyView kept = channels == 1 ? picture.select(2, 0) : picture.slice(2, 0, channels);
  return kept.to(Device::cpu());
}

template <class T>
void divide_by_alpha(std::span<T> samples, int colors) {
  for (size_t at = 0; at < samples.size(); at += colors + 1) {
    const T alpha = samples[at + colors];
    for (T& color : samples.subspan(at, colors)) {
      if (alpha == 0) {
        color = 0;
      } else if constexpr (std::is_floating_point_v<T>) {
        color /= alpha;
      } else {
        constexpr uint32_t kFull = std::numeric_limits<T>::max();
        color = std::min(kFull, color * kFull / alpha);
      }
    }
  }
}

void straighten_alpha(const AnyView& pixels, int colors) {
  switch (pixels.type()) {
    case Type::uint8:
      return divide_by_alpha(samples_of<uint8_t>(pixels), colors);
    case Type::uint16:
      return divide_by_alpha(samples_of<uint16_t>(pixels), colors);
    case Type::float32:
      return divide_by_alpha(samples_of<float>(pixels), colors);
    case Type::float64:
      return divide_by_alpha(samples_of<double>(pixels), colors);
    default:
      unsupported("a TIFF with premultiplied {} alpha is not read", name_of(pixels.type()));
  }
}

void invert_first_channel(Image& image) {
  const Type type = image.pixels.type();
  if (type == Type::float32 || type == Type::float64) {
    image.warnings.emplace_back("the TIFF has white as its minimum; its floats were not inverted");
    return;
  }
  const std::span bytes = bytes_of(image.pixels);
  const int64_t pixel_bytes = image.pixels.strides()[1] * size_of(type);
  for (size_t at = 0; at < bytes.size(); at += pixel_bytes) {
    for (std::byte& byte : bytes.subspan(at, size_of(type))) byte = ~byte;
  }
}

template <class T>
AnyArray look_up_colors(const TiffFile& tiff, const AnyView& indices, bool has_alpha) {
  const uint16_t* reds = nullptr;
  const uint16_t* greens = nullptr;
  const uint16_t* blues = nullptr;
  if (TIFFGetField(tiff.handle(), TIFFTAG_COLORMAP, &reds, &greens, &blues) == 0) {
    bad_file("damaged TIFF: its palette is missing");
  }
  const uint32_t opaque = (1u << tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE)) - 1;
  const AnyArray result =
      new_picture(Type::uint8, indices.shape()[1], indices.shape()[0], has_alpha ? 4 : 3);
  const std::span<T> from = samples_of<T>(indices);
  uint8_t* to = samples_of<uint8_t>(result).data();
  for (size_t at = 0; at < from.size(); at += has_alpha ? 2 : 1) {
    // Writers widen 8-bit colours by 256 or by 257; the top byte is right for both.
    for (const uint16_t* table : {reds, greens, blues}) *to++ = table[from[at]] >> 8;
    if (has_alpha) *to++ = (from[at + 1] * 255 + opaque / 2) / opaque;
  }
  return result;
}

// Reads gray, palette, RGB and CMYK pages, at their own depth.
void read_directly(const TiffFile& tiff, int model, Image& image) {
  const int samples = tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  const int bits = tiff.field<uint16_t>(TIFFTAG_BITSPERSAMPLE);
  const int colors = color_count(tiff, model);
  if (samples < colors) bad_file("damaged TIFF: {} samples for {} colours", samples, colors);
  const TiffAlpha alpha = alpha_of(tiff, colors);
  const int channels = colors + (alpha == TiffAlpha::none ? 0 : 1);

  AnyArray& pixels = image.pixels;
  pixels = read_tiff_samples(tiff);
  if (samples > channels) {
    pixels = first_channels(pixels, channels);
    image.warnings.push_back(
        fmt::format("only the first {} of the TIFF's {} channels were read", channels, samples));
  }
  if ((model == PHOTOMETRIC_PALETTE || model == PHOTOMETRIC_SEPARATED) &&
      pixels.type() != Type::uint8 && pixels.type() != Type::uint16) {
    unsupported("a palette or CMYK TIFF of {} is not read", name_of(pixels.type()));
  }
  if (model == PHOTOMETRIC_PALETTE) {
    const auto look_up = bits <= 8 ? look_up_colors<uint8_t> : look_up_colors<uint16_t>;
    pixels = look_up(tiff, pixels, channels > colors);
    return;
  }
  if (bits % 8 != 0) stretch_to_full_scale(pixels, (1u << bits) - 1);
  if (alpha == TiffAlpha::premultiplied) straighten_alpha(pixels, colors);
  if (model == PHOTOMETRIC_MINISWHITE) invert_first_channel(image);
  if (model == PHOTOMETRIC_SEPARATED) convert_cmyk_to_rgb(image);
}

// Has libtiff turn the rarer models (subsampled YCbCr, Lab, LogLuv) into 8-bit RGB.
AnyArray read_as_rgb(const TiffFile& tiff) {
  std::array<char, 1024> cause{};
  if (TIFFRGBAImageOK(tiff.handle(), cause.data()) == 0) {
    unsupported("this kind of TIFF is not read: {}", cause.data());
  }
  const auto width = tiff.field<uint32_t>(TIFFTAG_IMAGEWIDTH);
  const auto height = tiff.field<uint32_t>(TIFFTAG_IMAGELENGTH);
  const AnyArray rgba(Type::uint8, {height, width, 4});
  // Asking for the file's own orientation leaves the rows as they are stored.
  tiff.check(TIFFReadRGBAImageOriented(tiff.handle(), width, height,
                                       static_cast<uint32_t*>(rgba.address()),
                                       tiff.field<uint16_t>(TIFFTAG_ORIENTATION), 1) != 0);
  return first_channels(rgba, 3);
}

int color_model(const TiffFile& tiff) {
  uint16_t model = PHOTOMETRIC_MINISBLACK;
  if (TIFFGetField(tiff.handle(), TIFFTAG_PHOTOMETRIC, &model) == 0 &&
      tiff.field<uint16_t>(TIFFTAG_SAMPLESPERPIXEL) >= 3) {
    return PHOTOMETRIC_RGB;
  }
  if (model == PHOTOMETRIC_YCBCR && tiff.field<uint16_t>(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
      tiff.field<uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG) {
    tiff.set_field(TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    return PHOTOMETRIC_RGB;
  }
  if (model == PHOTOMETRIC_SEPARATED && tiff.field<uint16_t>(TIFFTAG_INKSET) != INKSET_CMYK) {
    unsupported("a TIFF with inks other than CMYK is not read");
  }
  return model;
}

// DNG, NEF and their like are TIFFs whose first page is a preview, with the real picture below it.
bool is_camera_raw(const TiffFile& tiff) {
  const uint8_t* version = nullptr;
  uint16_t count = 0;
  const uint64_t* offsets = nullptr;
  return TIFFGetField(tiff.handle(), TIFFTAG_DNGVERSION, &version) != 0 ||
         ((tiff.field<uint32_t>(TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0 &&
          TIFFGetField(tiff.handle(), TIFFTAG_SUBIFD, &count, &offsets) != 0);
}

std::vector<uint8_t> profile_of(const TiffFile& tiff) {
  uint32_t size = 0;
  const uint8_t* data = nullptr;
  TIFFGetField(tiff.handle(), TIFFTAG_ICCPROFILE, &size, &data);
  return {data, data + size};
}

}  // namespace

Decoded decode_tiff(InputFile& file) {
  StoredFile storage(file);
  const TiffFile tiff(storage, "r");
  if (is_camera_raw(tiff)) unsupported("camera raw is not read; develop it to TIFF or JPEG first");
  check_tiff_page(tiff, file.size());

  Decoded decoded{.orientation = tiff.field<uint16_t>(TIFFTAG_ORIENTATION)};
  Image& image = decoded.image;
  image.icc_profile = profile_of(tiff);
  const int model = color_model(tiff);
  if (model <= PHOTOMETRIC_PALETTE || model == PHOTOMETRIC_SEPARATED) {
    read_directly(tiff, model, image);
  } else {
    image.pixels = read_as_rgb(tiff);
    if (model != PHOTOMETRIC_YCBCR) {
      image.icc_profile.clear();
      image.warnings.emplace_back("the TIFF's Lab or LogLuv colours became approximate 8-bit RGB");
    }
  }
  if (TIFFLastDirectory(tiff.handle()) == 0) {
    image.warnings.emplace_back("only the first page of the TIFF was read");
  }
  return decoded;
}

}  // namespace twinbit::detail
