#include <array>

#include "io/file_errors.h"
#include "io/formats.h"
#include "io/scan_fields.h"
#include "io/writers.h"

namespace twinbit {

using namespace detail;

std::vector<std::string> write_image(const std::filesystem::path& path, const Image& image,
                                     const WriteOptions& options) {
  // In the order of FileFormat.
  constexpr std::array kWriters = {encode_jpeg, encode_png, encode_webp, encode_tiff,
                                   encode_bmp,  encode_pnm, encode_npy,  encode_nifti};
  return naming_file(path.string(), [&] {
    const std::optional<FileFormat> format =
        options.format ? options.format : format_for_name(path);
    if (!format) {
      refuse(
          "the name gives no format; end it in .jpg, .png, .webp, .tif, .bmp, .pnm, .pgm, .ppm, "
          ".pam, .npy, .nii or .nii.gz");
    }
    if (options.quality < 1 || options.quality > 100) {
      refuse("the quality must be 1 to 100, not {}", options.quality);
    }
    Warnings warnings;
    if (*format != FileFormat::nifti && image.scan && image.scan->fields().scales_values()) {
      warnings.emplace_back("only NIfTI holds scl_slope and scl_inter: the values are unscaled");
    }
    OutputFile file(path);
    kWriters[static_cast<size_t>(*format)](
        {image, options.quality, lower_case_extension(path), file, warnings});
    file.commit();
    return warnings;
  });
}

}  // namespace twinbit
