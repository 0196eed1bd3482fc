#include "files/conversion.h"

#include <fmt/core.h>

#include "command.h"
#include "files/in_ranges.h"
#include "files/paths.h"
#include "files/working_type.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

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

/// Has the file's name put in the errors of `work`, and in the warnings that it leaves.
template <class Work>
auto about_input(const fs::path& input, const Work& work) {
  try {
    auto result = work();
    for (std::string& warning : result.warnings) warning = about_file(input, warning);
    return result;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::file_system) throw;  // It names its file, of the two.
    throw Error(error.kind(), about_file(input, error.what()));
  }
}

void create_folder_of(const fs::path& file) {
  if (file.has_parent_path()) create_folder(file.parent_path());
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

void Conversion::work_on(Workpiece& piece, FileFormat output_format, const Placement& where,
                         std::vector<std::string>& warnings) const {
  const Type file_type = piece.pixels.type();
  if (!is_image_type(file_type))
    piece.pixels = to_working_type(piece.pixels, gives_floats, piece.make_array, warnings);
  operation(piece, where);
  if (!is_image_type(file_type) && !gives_floats && holds_any_type(output_format))
    piece.pixels = cast(piece.pixels, file_type, piece.make_array);
}

Image Conversion::result_of(const fs::path& input, FileFormat output_format,
                            const Placement& where) const {
  return about_input(input, [&] {
    Image image = read_image(input, {.apply_orientation = !ignore_orientation});
    set_layout(image, layout);
    // The last array that is made is the result.
    const auto make_array = [&](Type type, const Shape& shape) -> AnyView {
      return image.pixels = AnyArray(type, shape);
    };
    Workpiece piece{image.pixels, image.layout, image.scan, make_array};
    work_on(piece, output_format, where, image.warnings);
    image.layout = piece.layout;
    image.scan = piece.scan;
    if (gives_floats) image.icc_profile.clear();  // The numbers are no longer colours.
    return image;
  });
}

std::optional<Converted> Conversion::convert_in_ranges(const fs::path& input,
                                                       const fs::path& output,
                                                       const Placement& where) const {
  const AnyView pixels = open_npy(input);
  // Each step writes a file with no name, which goes with its view. The last is committed.
  std::optional<NpyOutput> file;
  const auto make_array = [&](Type type, const Shape& shape) {
    return file.emplace(output, type, shape).view();
  };
  std::optional<Converted> converted;
  try_in_ranges(pixels.bytes(), has_memory_limit, output, [&] {
    create_folder_of(output);
    converted = about_input(input, [&] {
      Workpiece piece{pixels, layout.value_or(Layout::hwc), std::nullopt, make_array};
      std::vector<std::string> warnings;
      work_on(piece, FileFormat::npy, where, warnings);
      return Converted{piece.pixels, piece.layout, warnings};
    });
    if (file) file->commit();
  });
  return converted;
}

Converted Conversion::convert(const fs::path& input, const fs::path& output,
                              FileFormat output_format, const Placement& where) const {
  if (output_format == FileFormat::npy && detect_format(input) == FileFormat::npy) {
    if (std::optional<Converted> converted = convert_in_ranges(input, output, where))
      return *converted;
  }
  Image image = result_of(input, output_format, where);
  create_folder_of(output);
  for (const std::string& warning : write_image(output, image, {output_format, quality}))
    image.warnings.push_back(about_file(output, warning));
  return {image.pixels, image.layout, image.warnings};
}

}  // namespace twinbit::cli
