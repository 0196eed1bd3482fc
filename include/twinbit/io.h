// Reading and writing images, volumes and arrays.
//
//     Image photo = read_image("in.jpg");
//     photo.pixels = resize(photo.pixels, {.width = 640});
//     write_image("out.png", photo);
//
// A file is known by its content when it is read, and by its name when it is written. An output
// appears whole or not at all. docs/files.md has each format's rules and limits.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "twinbit/array.h"
#include "twinbit/image.h"
#include "twinbit/names.h"

namespace twinbit {

enum class FileFormat { jpeg, png, webp, tiff, bmp, pnm, npy, nifti };

std::span<const std::string_view> names_of(FileFormat);

/// The format of a file's content, or nothing if it is none of ours. Throws if it cannot be read.
std::optional<FileFormat> detect_format(const std::filesystem::path& path);
/// The format that a name asks for, in any letter case, or nothing.
std::optional<FileFormat> format_for_name(const std::filesystem::path& path);
/// The usual ending, as in ".jpg".
std::string_view extension_of(FileFormat format);

/// What a NIfTI file says beside its voxels: where they lie, and how their values are scaled.
class ScanHeader {
 public:
  /// The size of a voxel along x, y and z, in millimetres.
  std::array<double, 3> spacing_mm() const;
  /// The header of the same scan after a resize, so that it lies in the same place.
  ScanHeader after_resize(const Size& input, const ResizeGeometry& geometry) const;
};

struct Image {
  /// Upright, in host memory when read: (H, W) for gray, (H, W, C), or (D, H, W) for a volume.
  /// A `.npy` file's array is given as it was saved.
  AnyArray pixels;
  Layout layout = Layout::hwc;
  std::vector<uint8_t> icc_profile;  ///< Empty if there is none.
  std::optional<ScanHeader> scan;
  FileFormat format = FileFormat::png;  ///< What it was read from.
  std::vector<std::string> warnings;    ///< What reading left out, as in later pages of a TIFF.
};

struct ReadOptions {
  bool apply_orientation = true;  ///< Turn the pixels as the EXIF tag says.
};

Image read_image(const std::filesystem::path& path, const ReadOptions& options = {});

struct WriteOptions {
  std::optional<FileFormat> format;  ///< From the name, if absent.
  int quality = 90;                  ///< 1 to 100, for JPEG and WebP.
};

/// The pixels may be on any device. Returns warnings, each about something that the format could
/// not hold.
std::vector<std::string> write_image(const std::filesystem::path& path, const Image& image,
                                     const WriteOptions& options = {});

AnyArray read_npy(const std::filesystem::path& path);
void write_npy(const std::filesystem::path& path, const AnyView& array);

/// A file that takes the place of `path` only at `commit`. Until then, whatever happens to the
/// process, `path` keeps what it had.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();

  void write(std::span<const std::byte> bytes);
  void commit();
};

/// Stacks arrays of one type and shape into a `.npy` file, without holding them in memory.
class NpyStack {
 public:
  explicit NpyStack(const std::filesystem::path& path);
  ~NpyStack();

  /// Throws, and stays usable, if the array's type or shape is not the first one's.
  void append(const AnyView& array);
  void commit();
};

}  // namespace twinbit
