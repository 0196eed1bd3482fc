#include "files/conversion.h"

#include <fmt/core.h>

#include "command.h"
#include "files/paths.h"
#include "files/working_type.h"

namespace twinbit::cli {
namespace {

bool holds_any_type(FileFormat format) {
  return format == FileFormat::npy || format == FileFormat::nifti || format == FileFormat::tiff;
}

void set_layout(Image& image, const std::optional<Layout>& layout) {
  if (!layout || *layout == image.layout) return;
  if (image.format == FileFormat::npy) {
    image.layout = *layout;
  } else {
    image.warnings.push_back(fmt::format("--layout is for .npy inputs; this {} file is read as {}",
                                         name_of(image.format), name_of(image.layout)));
  }
}

/// Uploads once and downloads once, however many steps the operation has.
void work_on(Image& image, const Operation& operation, const Placement& where) {
  const Device device = where.device_for(image.pixels.device());
  if (!device.reaches(image.pixels.device())) image.pixels = image.pixels.to(device);
  operation(image, where);
  if (!device.is_host()) image.pixels = image.pixels.to(Device::cpu());
}

}  // namespace

void Conversion::require_writable_as(FileFormat output_format) const {
  if (gives_floats && output_format != FileFormat::npy && output_format != FileFormat::tiff) {
    throw UsageError(
        fmt::format("the result is float32 with its channels first, which is written "
                    "as .npy or TIFF, not as {}; change OUT or --format",
                    name_of(output_format)));
  }
}

Image Conversion::result_of(const std::filesystem::path& input, FileFormat output_format,
                            const Placement& where) const {
  try {
    Image image = read_image(input, {.apply_orientation = !ignore_orientation});
    set_layout(image, layout);
    const Type file_type = image.pixels.type();
    if (!is_image_type(file_type)) {
      image.pixels = to_working_type(image.pixels, gives_floats, image.warnings);
    }
    work_on(image, operation, where);
    if (!is_image_type(file_type) && !gives_floats && holds_any_type(output_format)) {
      image.pixels = cast(image.pixels, file_type);
    }
    for (std::string& warning : image.warnings) warning = about_file(input, warning);
    return image;
  } catch (const Error& error) {
    throw Error(error.kind(), about_file(input, error.what()));
  }
}

void Conversion::write(Image& image, const std::filesystem::path& output,
                       FileFormat output_format) const {
  for (const std::string& warning : write_image(output, image, {output_format, quality})) {
    image.warnings.push_back(about_file(output, warning));
  }
}

}  // namespace twinbit::cli
