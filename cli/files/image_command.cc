#include "files/image_command.h"

#include <fmt/core.h>

#include "files/folder.h"
#include "files/paths.h"
#include "print/table.h"
#include "print/terminal.h"
#include "values.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

/// Takes a format's endings too, as in "jpg".
FileFormat parse_format(const std::string& text) {
  const std::optional<FileFormat> by_ending = format_for_name("image." + text);
  return by_ending ? *by_ending : parse_name<FileFormat>(text);
}

std::string describe(const Converted& image) {
  const Shape& shape = image.pixels.shape();
  const Size size = image_size(shape, image.layout);
  const std::string_view type = name_of(image.pixels.type());
  if (image.layout == Layout::dhw) {
    return fmt::format("{}x{}x{}, {}", size.width, size.height, size.depth, type);
  }
  const bool is_batch = image.layout == Layout::nhwc || image.layout == Layout::nchw;
  return fmt::format("{}{}x{}, {} of {}", is_batch ? count_of(shape[0], "image") + ", " : "",
                     size.width, size.height,
                     count_of(image_channels(shape, image.layout), "channel"), type);
}

}  // namespace

Options ImageCommand::options() {
  Options all = {
      path_argument("IN", "An image, a scan, a .npy array, or a folder of them", input_),
      path_argument("OUT", "A file; for a folder, a folder or one stacked .npy", output_)};
  for (const Options& more : {own_options(), file_options(), device_.options_for_one()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  all.push_back(json_flag(json_));
  return all;
}

Option ImageCommand::alpha_option(Alpha& target) {
  return choice("--alpha", "Whether the last of 2 or 4 channels is opacity", target);
}

Options ImageCommand::file_options() {
  return {
      {"--layout", choices_of<Layout>(), "The axes of a .npy input (default hwc)",
       [this](const std::string& text) { conversion_.layout = parse_name<Layout>(text); }},
      flag("--ignore-orientation", "Do not turn a photo as its EXIF tag says",
           conversion_.ignore_orientation),
      {"--format", choices_of<FileFormat>(),
       "What to write (default: by OUT's name; in a folder, each file's own)",
       [this](const std::string& text) { conversion_.format = parse_format(text); }},
      {"--quality", "1..100", fmt::format("For JPEG and WebP (default {})", conversion_.quality),
       [this](const std::string& text) {
         conversion_.quality = static_cast<int>(parse_integer(text, 1, 100));
       }},
      flag("--skip-existing", "Keep outputs that are already there", conversion_.skip_existing)};
}

ExitStatus ImageCommand::run() {
  conversion_.operation = operation();
  conversion_.gives_floats = gives_floats();
  conversion_.has_memory_limit = device_.has_memory_limit();
  device_.placement();  // A wrong or missing device is reported before anything about the files.

  std::error_code problem;
  const fs::file_status input = fs::status(input_, problem);
  if (problem) throw Error(ErrorKind::file_system, about_file(input_, problem.message()));
  if (fs::is_directory(input)) return convert_folder(input_, output_, conversion_, device_, json_);
  convert_file();
  return ExitStatus::done;
}

FileFormat ImageCommand::output_format() const {
  if (!output_.has_filename() || fs::is_directory(output_)) {
    throw UsageError(about_file(output_, "IN is a file, so OUT must name a file, not a folder"));
  }
  const std::optional<FileFormat> named = format_for_name(output_);
  const std::optional<FileFormat> asked = conversion_.format;
  if (named && asked && *named != *asked) {
    throw UsageError(about_file(output_, fmt::format("the name says {}, but --format says {}",
                                                     name_of(*named), name_of(*asked))));
  }
  if (asked) return *asked;
  if (named) return *named;
  std::string endings;
  for (const std::string_view name : names_of(FileFormat{})) {
    endings += fmt::format("{}, ", extension_of(parse_name<FileFormat>(name)));
  }
  throw UsageError(
      about_file(output_, "the name gives no format; end it in " + endings + "or add --format"));
}

void ImageCommand::convert_file() const {
  const FileFormat format = output_format();
  conversion_.require_writable_as(format);
  const bool is_kept = conversion_.skip_existing && fs::exists(output_);
  JsonObject report = {{"input", input_.string()}, {"output", output_.string()}, {"kept", is_kept}};
  std::string summary = "already there";
  if (!is_kept) {
    require_writable(output_);
    const Converted image = conversion_.convert(input_, output_, format, device_.placement());
    const std::string device = device_.devices_used();
    for (const std::string& warning : image.warnings) print_warning(warning);
    summary = fmt::format("{}, on {}", describe(image), device);
    if (json_) {
      report.insert(report.end(), {{"device", device},
                                   {"shape", json_list(image.pixels.shape())},
                                   {"type", std::string(name_of(image.pixels.type()))},
                                   {"layout", std::string(name_of(image.layout))},
                                   {"hash", hash_text(hash(image.pixels))},
                                   {"warnings", json_list(device_.with_warnings(image.warnings))}});
    }
  }
  if (json_) {
    print_json(report);
  } else {
    fmt::print("{}: {}\n", plain_text(output_.string()), summary);
  }
}

}  // namespace twinbit::cli
