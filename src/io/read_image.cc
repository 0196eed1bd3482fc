#include <array>
#include <utility>

#include "io/file_errors.h"
#include "io/formats.h"
#include "io/readers.h"

namespace twinbit {

using namespace detail;

Image read_image(const std::filesystem::path& path, const ReadOptions& options) {
  // In the order of FileFormat.
  constexpr std::array kReaders = {decode_jpeg, decode_png, decode_webp, decode_tiff,
                                   decode_bmp,  decode_pnm, decode_npy,  decode_nifti};
  return naming_file(path.string(), [&] {
    InputFile file(path);
    const std::optional<FileFormat> format = format_of_content(file);
    if (!format) refuse_content(file);
    file.seek(0);
    Decoded decoded = kReaders[static_cast<size_t>(*format)](file);
    Image image = std::move(decoded.image);
    image.format = *format;
    if (options.apply_orientation) image.pixels = turn_upright(image.pixels, decoded.orientation);
    return image;
  });
}

AnyArray read_npy(const std::filesystem::path& path) {
  return naming_file(path.string(), [&] {
    InputFile file(path);
    if (format_of_content(file) != FileFormat::npy) unsupported("the content is not a .npy array");
    file.seek(0);
    return decode_npy(file).image.pixels;
  });
}

}  // namespace twinbit
