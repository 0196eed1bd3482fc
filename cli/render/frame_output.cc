#include "render/frame_output.h"

#include <fmt/core.h>

#include "files/paths.h"
#include "print/terminal.h"
#include "render/video.h"
#include "twinbit/io.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

class PictureOutput final : public FrameOutput {
 public:
  explicit PictureOutput(fs::path file) : file_(std::move(file)) { require_writable(file_); }

  void add(const Array<uint8_t>& frame) override {
    write_image(file_, {.pixels = frame},
                {.format = format_for_name(file_).value_or(FileFormat::png)});
  }

 private:
  fs::path file_;
};

class StackOutput final : public FrameOutput {
 public:
  explicit StackOutput(const fs::path& file) : stack_(file) {}

  void add(const Array<uint8_t>& frame) override { stack_.append(frame); }
  void commit() override { stack_.commit(); }

 private:
  NpyStack stack_;
};

class FolderOutput final : public FrameOutput {
 public:
  explicit FolderOutput(fs::path folder) : folder_(std::move(folder)) {
    std::error_code ignored;
    if (fs::exists(folder_, ignored)) require_writable(next_file());
  }

  void add(const Array<uint8_t>& frame) override {
    if (count_ == 0) create_folder(folder_);
    write_image(next_file(), {.pixels = frame});
    ++count_;
  }

  void commit() override {
    std::error_code ignored;
    if (!fs::exists(next_file(), ignored)) return;
    print_warning(about_file(next_file(), "this and any later frames are from an earlier run"));
  }

 private:
  fs::path next_file() const { return folder_ / fmt::format("{:06}.png", count_); }

  fs::path folder_;
  int64_t count_ = 0;
};

}  // namespace

OutputKind kind_of_output(const fs::path& output) {
  std::error_code ignored;
  if (!output.has_filename() || fs::is_directory(output, ignored)) return OutputKind::folder;
  if (is_video_name(output)) return OutputKind::video;
  const std::optional<FileFormat> format = format_for_name(output);
  if (format == FileFormat::npy) return OutputKind::array;
  if (format && format != FileFormat::nifti) return OutputKind::picture;
  if (!output.has_extension()) {
    // As in /dev/stdout, which may lead to a pipe or to a file.
    return fs::exists(output, ignored) && (fs::is_other(output, ignored) || fs::is_symlink(output))
               ? OutputKind::picture
               : OutputKind::folder;
  }
  throw UsageError(about_file(
      output,
      "name a picture (.png, .jpg, .webp, .tif, .bmp or .ppm), an array (.npy), a video (.mp4, "
      ".mov, .mkv or .webm), or a folder, with a / at its end"));
}

std::unique_ptr<FrameOutput> open_frame_output(const fs::path& output, const Footage& footage) {
  const OutputKind kind = kind_of_output(output);
  if (kind == OutputKind::video) return open_video(output, footage);
  if (kind == OutputKind::folder) return std::make_unique<FolderOutput>(output);
  if (footage.frames > 1) return std::make_unique<StackOutput>(output);
  return std::make_unique<PictureOutput>(output);
}

}  // namespace twinbit::cli
