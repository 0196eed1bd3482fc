#include "io/formats.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "io/file_errors.h"
#include "io/gzip.h"

namespace twinbit {
namespace detail {
namespace {

using namespace std::string_view_literals;

constexpr int64_t kHeadBytes = 512;
constexpr size_t kNifti1MagicOffset = 344;

struct Signature {
  size_t offset;
  std::string_view bytes;

  bool is_in(std::string_view head) const {
    return head.size() >= offset && head.substr(offset).starts_with(bytes);
  }
};

constexpr auto kSignatures = std::to_array<std::pair<Signature, FileFormat>>({
    {{0, "\xFF\xD8\xFF"}, FileFormat::jpeg},
    // Either of these is enough, so that a mangled signature is reported as damage.
    {{0, "\x89PNG"}, FileFormat::png},
    {{8, "\0\0\0\rIHDR"sv}, FileFormat::png},
    {{8, "WEBP"}, FileFormat::webp},
    {{0, "II*\0"sv}, FileFormat::tiff},
    {{0, "MM\0*"sv}, FileFormat::tiff},
    {{0, "II+\0"sv}, FileFormat::tiff},
    {{0, "MM\0+"sv}, FileFormat::tiff},
    {{0, "\x93NUMPY"}, FileFormat::npy},
});

struct Foreign {
  Signature signature;
  std::string_view name;
  std::string_view advice;
};

constexpr std::string_view kHeifAdvice = "convert it with heif-convert";
constexpr std::string_view kGeneralAdvice = "convert it to PNG or TIFF, as with ImageMagick";
constexpr std::string_view kRawAdvice = "develop it to TIFF or JPEG first";

constexpr auto kForeignFormats = std::to_array<Foreign>({
    {{128, "DICM"}, "DICOM", "convert the series to NIfTI with dcm2niix"},
    {{0, "GIF8"}, "GIF", kGeneralAdvice},
    {{4, "ftypavi"}, "AVIF", "convert it with avifdec"},
    {{4, "ftyphe"}, "HEIC", kHeifAdvice},
    {{4, "ftypmif1"}, "HEIF", kHeifAdvice},
    {{4, "ftypmsf1"}, "HEIF", kHeifAdvice},
    {{4, "ftypcrx"}, "camera raw", kRawAdvice},
    {{8, "CR\2"}, "camera raw", kRawAdvice},
    {{0, "FUJIFILM"}, "camera raw", kRawAdvice},
    {{4, "ftyp"}, "video", "extract its frames with ffmpeg"},
    {{0, "\xFF\x0A"}, "JPEG XL", "convert it with djxl"},
    {{4, "JXL "}, "JPEG XL", "convert it with djxl"},
    {{4, "jP  "}, "JPEG 2000", kGeneralAdvice},
    {{0, "\xFF\x4F\xFF\x51"}, "JPEG 2000", kGeneralAdvice},
    {{0, "\x76\x2F\x31\x01"}, "OpenEXR", "convert it to a float TIFF"},
    {{0, "#?RADIANCE"}, "Radiance HDR", "convert it to a float TIFF"},
    {{0, "8BPS"}, "Photoshop", kGeneralAdvice},
    {{0, "%PDF"}, "PDF", "render its pages with pdftoppm"},
    {{0, "<svg"}, "SVG", "render it with rsvg-convert"},
    {{0, "PK\3\4"}, "ZIP or .npz", "unpack it first"},
    {{kNifti1MagicOffset, "ni1\0"sv}, "a .hdr and .img pair", "save it as one .nii file"},
    {{4, "ni2\0"sv}, "a .hdr and .img pair", "save it as one .nii file"},
    {{0, kGzipSignature}, "gzip, other than of a NIfTI file,", "unpack it first"},
});

// Text can begin with "BM" too, so the size of the second header must be a known one.
bool is_bmp(std::string_view head) {
  constexpr std::array<uint32_t, 8> kHeaderSizes = {12, 16, 40, 52, 56, 64, 108, 124};
  return head.starts_with("BM") && head.size() >= 18 &&
         std::ranges::count(kHeaderSizes, little_endian(head, 14, 4)) > 0;
}

bool is_pnm(std::string_view head) {
  if (head.size() < 3 || head[0] != 'P' || head[1] < '1' || head[1] > '7') return false;
  if (head[1] == '7') return head[2] == '\n';
  const size_t next = head.find_first_not_of(" \t\r\n", 2);
  if (next == std::string_view::npos || head[next] == '#') return true;
  return next > 2 && head[next] >= '0' && head[next] <= '9';
}

bool is_nifti(std::string_view head) {
  if (Signature{4, "n+2\0"sv}.is_in(head)) return true;
  // A NIfTI-1 header that is cut off before its magic is known by its first field, its size.
  if (head.size() < kNifti1MagicOffset + 4) {
    return head.starts_with("\x5C\1\0\0"sv) || head.starts_with("\0\0\1\x5C"sv);
  }
  return Signature{kNifti1MagicOffset, "n+1\0"sv}.is_in(head);
}

}  // namespace

std::optional<FileFormat> format_of_content(InputFile& file) {
  const std::string head = file.head(kHeadBytes);
  if (head.starts_with(kGzipSignature)) {
    return is_nifti(gzip_head(file, kHeadBytes)) ? std::optional(FileFormat::nifti) : std::nullopt;
  }
  // Canon's raw files are TIFFs whose first picture is only a preview.
  if (head.starts_with("II*") && Signature{8, "CR\2"}.is_in(head)) return std::nullopt;
  for (const auto& [signature, format] : kSignatures) {
    if (signature.is_in(head)) return format;
  }
  if (is_bmp(head)) return FileFormat::bmp;
  if (is_pnm(head)) return FileFormat::pnm;
  if (is_nifti(head)) return FileFormat::nifti;
  return std::nullopt;
}

void refuse_content(InputFile& file) {
  const std::string head = file.head(kHeadBytes);
  if (head.empty()) unsupported("the file is empty");
  for (const auto& [signature, name, advice] : kForeignFormats) {
    if (signature.is_in(head)) unsupported("{} is not read; {}", name, advice);
  }
  unsupported("the content is not JPEG, PNG, WebP, TIFF, BMP, PNM, .npy or NIfTI");
}

std::string lower_case_extension(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return extension;
}

}  // namespace detail

std::span<const std::string_view> names_of(FileFormat) {
  static constexpr std::array<std::string_view, 8> kNames = {"jpeg", "png", "webp", "tiff",
                                                             "bmp",  "pnm", "npy",  "nifti"};
  return kNames;
}

std::string_view extension_of(FileFormat format) {
  constexpr std::array<std::string_view, 8> kExtensions = {".jpg", ".png", ".webp", ".tif",
                                                           ".bmp", ".pnm", ".npy",  ".nii.gz"};
  return kExtensions[static_cast<size_t>(format)];
}

std::optional<FileFormat> detect_format(const std::filesystem::path& path) {
  return detail::naming_file(path.string(), [&] {
    detail::InputFile file(path);
    return detail::format_of_content(file);
  });
}

std::optional<FileFormat> format_for_name(const std::filesystem::path& path) {
  using enum FileFormat;
  constexpr auto kEndings =
      std::to_array<std::pair<std::string_view, FileFormat>>({{".jpg", jpeg},
                                                              {".jpeg", jpeg},
                                                              {".jpe", jpeg},
                                                              {".jfif", jpeg},
                                                              {".png", png},
                                                              {".webp", webp},
                                                              {".tif", tiff},
                                                              {".tiff", tiff},
                                                              {".bmp", bmp},
                                                              {".pnm", pnm},
                                                              {".pgm", pnm},
                                                              {".ppm", pnm},
                                                              {".pam", pnm},
                                                              {".npy", npy},
                                                              {".nii", nifti}});
  const std::string extension = detail::lower_case_extension(path);
  if (extension == ".gz" && detail::lower_case_extension(path.stem()) == ".nii") return nifti;
  for (const auto& [ending, format] : kEndings) {
    if (ending == extension) return format;
  }
  return std::nullopt;
}

}  // namespace twinbit
