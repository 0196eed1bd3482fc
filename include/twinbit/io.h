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
#include <cstddef>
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

namespace detail {
struct ScanFields;
class StoredElements;
}  // namespace detail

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
  /// Voxels of 1 mm along the world's axes, the first at the origin, with unscaled values.
  ScanHeader();

  /// The size of a voxel along x, y and z, in millimetres.
  std::array<double, 3> spacing_mm() const;
  /// The header of the same scan after a resize, so that it lies in the same place.
  ScanHeader after_resize(const Size& input, const ResizeGeometry& geometry) const;

  explicit ScanHeader(detail::ScanFields fields);
  const detail::ScanFields& fields() const { return *fields_; }

 private:
  std::shared_ptr<const detail::ScanFields> fields_;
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

/// Throws `bad_file` for damage or a size past the limits, `unsupported_file` for other formats,
/// and `file_system`. Each message names the file. Any number of threads may read and write.
Image read_image(const std::filesystem::path& path, const ReadOptions& options = {});

struct WriteOptions {
  std::optional<FileFormat> format;  ///< From the name, if absent.
  int quality = 90;                  ///< 1 to 100, for JPEG and WebP. WebP at 100 is lossless.
};

/// The pixels may be on any device. Returns warnings, each about something that the format could
/// not hold. Throws, naming a format that would do, if it cannot hold the type or the shape.
std::vector<std::string> write_image(const std::filesystem::path& path, const Image& image,
                                     const WriteOptions& options = {});

AnyArray read_npy(const std::filesystem::path& path);
void write_npy(const std::filesystem::path& path, const AnyView& array);

/// A `.npy` file of any size, as a read-only view on the device `disk`. Elements are read when they
/// are needed: an operation works through it in ranges, within its placement's `memory_limit`, or
/// else 256 MiB. Use the operation's form that writes into a view, and no stream.
///
///     const AnyView volume = open_npy("huge.npy");
///     NpyOutput soft("soft.npy", volume.type(), volume.shape());
///     blur(Placement(), volume, soft.view(), {.sigma = 2.0, .layout = Layout::dhw});
///     soft.commit();
AnyView open_npy(const std::filesystem::path& path);

/// A file that takes the place of `path` only at `commit`. Until then, whatever happens to the
/// process, `path` keeps what it had. A symbolic link is followed, and a replaced file's
/// permissions are kept. A pipe or a device is written directly.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Appends, with no buffering. A failure discards the file, so that it cannot be committed.
  void write(std::span<const std::byte> bytes);
  /// Replaces bytes that were written before.
  void overwrite(int64_t offset, std::span<const std::byte> bytes);
  void commit();

 private:
  friend class NpyOutput;

  void open_replacement();
  void give_name();
  void put(std::span<const std::byte> bytes, std::optional<int64_t> offset);
  void require_open() const;
  void discard();
  [[noreturn]] void give_up(int error_number);

  std::filesystem::path path_;       // As the caller gave it.
  std::filesystem::path target_;     // With links followed; empty for a pipe or a device.
  std::filesystem::path temporary_;  // Empty while the file has no name.
  int descriptor_ = -1;
};

/// A `.npy` file of any size that is written in ranges, and takes the place of `path` only at
/// `commit`. One that is never committed serves as an array between two steps.
class NpyOutput {
 public:
  /// Throws if the disk has no room for it, or if `path` is a pipe or a device.
  NpyOutput(const std::filesystem::path& path, Type type, const Shape& shape);

  /// On the device `disk`, and 0 at first. It can still be read after `commit`, but not written.
  const AnyView& view() const { return view_; }
  /// Throws if any write has failed.
  void commit();

 private:
  OutputFile file_;
  std::shared_ptr<detail::StoredElements> elements_;
  AnyView view_;
};

/// Stacks arrays of one type and shape into a `.npy` file, without holding them in memory.
class NpyStack {
 public:
  explicit NpyStack(const std::filesystem::path& path);
  ~NpyStack();

  /// Throws, and stays usable, if the array's type or shape is not the first one's.
  void append(const AnyView& array);
  /// Throws if nothing was appended.
  void commit();

 private:
  std::filesystem::path path_;
  OutputFile file_;
  Type type_ = Type::uint8;
  Shape item_shape_;
  int64_t count_ = 0;
};

}  // namespace twinbit
