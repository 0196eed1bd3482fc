#include "files/folder_plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "files/paths.h"
#include "print/terminal.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

bool is_named_like_image(const fs::path& name) {
  // macOS leaves a "._photo.jpg" of metadata beside each file on a foreign disk.
  return format_for_name(name) && !name.filename().string().starts_with("._");
}

class Walk {
 public:
  Walk(const fs::path& root, const std::vector<fs::path>& left_out) : root_(root) {
    const fs::path real_root = fs::canonical(root);
    for (const fs::path& path : left_out) {
      // Appending "" gives every name one form, with a slash at its end.
      left_out_.insert(
          (fs::weakly_canonical(fs::absolute(path)) / "").lexically_relative(real_root));
    }
  }

  void add_folder(const fs::path& folder, FolderListing& listing) const {
    std::error_code problem;
    for (fs::directory_iterator entry(root_ / folder, problem), end; !problem && entry != end;
         entry.increment(problem)) {
      const fs::path name = folder / entry->path().filename();
      if (!left_out_.contains(name / "")) add_entry(*entry, name, listing);
    }
    if (problem)
      listing.failures.push_back({folder, about_file(root_ / folder, problem.message())});
  }

 private:
  void add_entry(const fs::directory_entry& entry, const fs::path& name,
                 FolderListing& listing) const {
    std::error_code problem;
    if (!entry.is_directory(problem)) {
      add_file(entry, name, listing);
    } else if (entry.is_symlink(problem)) {
      print_warning(about_file(entry.path(), "a link to a folder is not followed"));
    } else {
      add_folder(name, listing);
    }
  }

  static void add_file(const fs::directory_entry& entry, const fs::path& name,
                       FolderListing& listing) {
    std::error_code problem;
    std::optional<FileFormat> format;
    try {
      // Only plain files are opened: a pipe would block.
      if (entry.is_regular_file(problem)) format = detect_format(entry.path());
    } catch (const Error& error) {
      listing.failures.push_back({name, about_file(entry.path(), error.what())});
      return;
    }
    if (format) {
      listing.images.push_back({name, *format});
    } else if (is_named_like_image(name)) {
      const std::string why =
          problem ? problem.message() : "it is named like an image, but is none";
      listing.failures.push_back({name, about_file(entry.path(), why)});
    } else {
      ++listing.other_files;
    }
  }

  fs::path root_;
  std::set<fs::path> left_out_;  // Below the root.
};

fs::path without_ending(fs::path name) {
  // ".nii.gz" is one ending, though its last part alone names no format.
  const bool has_two_parts = !format_for_name("image" + name.extension().string());
  if (has_two_parts) name.replace_extension();
  return name.replace_extension();
}

}  // namespace

FolderListing list_folder(const fs::path& folder, const std::vector<fs::path>& left_out) {
  FolderListing listing;
  Walk(folder, left_out).add_folder({}, listing);
  const auto by_name = [](const auto& a, const auto& b) {
    return a.name.native() < b.name.native();
  };
  std::ranges::sort(listing.images, by_name);
  std::ranges::sort(listing.failures, by_name);
  return listing;
}

fs::path output_name(const FolderImage& image, std::optional<FileFormat> format) {
  const std::optional<FileFormat> named = format_for_name(image.name);
  if (!format || named == format) return image.name;
  fs::path name = named ? without_ending(image.name) : image.name;
  name += extension_of(*format);
  return name;
}

void require_distinct_outputs(const std::vector<FolderImage>& images, const fs::path& input,
                              const fs::path& output, std::optional<FileFormat> format) {
  const fs::path real_input = fs::canonical(input);
  const fs::path real_output = fs::weakly_canonical(fs::absolute(output));
  std::set<std::string> inputs;
  for (const FolderImage& image : images) inputs.insert((real_input / image.name).string());

  std::map<std::string, const FolderImage*> sources;
  for (const FolderImage& image : images) {
    const fs::path name = output_name(image, format);
    const auto [source, is_new] = sources.emplace(name.string(), &image);
    if (!is_new) {
      throw Error(ErrorKind::invalid_argument,
                  fmt::format("{} and {} would both be written to {}; rename one of them",
                              (input / source->second->name).string(),
                              (input / image.name).string(), (output / name).string()));
    }
    if (inputs.contains((real_output / name).string())) {
      throw Error(ErrorKind::invalid_argument,
                  about_file(output / name, "this input would be replaced; name another OUT"));
    }
  }
}

}  // namespace twinbit::cli
