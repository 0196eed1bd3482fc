// Finds the images of a folder, and names their outputs, before any work is done.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "twinbit/io.h"

namespace twinbit::cli {

struct FolderImage {
  std::filesystem::path name;  ///< Below the input folder.
  FileFormat format;           ///< Of its content.
};

struct FileFailure {
  std::filesystem::path name;  ///< Below the input folder.
  std::string message;
};

struct FolderListing {
  std::vector<FolderImage> images;    ///< In the order of their names' bytes.
  std::vector<FileFailure> failures;  ///< Unreadable, or named like an image and not one.
  int64_t other_files = 0;
};

/// Walks `folder` and all below it but `left_out`. Links to files are followed, and links to
/// folders, which may form loops, are not.
FolderListing list_folder(const std::filesystem::path& folder,
                          const std::vector<std::filesystem::path>& left_out);

/// The name of `image`'s output, below the output folder. It is the input's own name, with another
/// ending only if `format` needs one.
std::filesystem::path output_name(const FolderImage& image, std::optional<FileFormat> format);

/// Throws if two images would have one output, or an output would replace an input.
void require_distinct_outputs(const std::vector<FolderImage>& images,
                              const std::filesystem::path& input,
                              const std::filesystem::path& output,
                              std::optional<FileFormat> format);

}  // namespace twinbit::cli
