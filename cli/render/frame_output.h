// Where drawn frames go: a picture, an array, a folder or a video.
#pragma once

#include <filesystem>
#include <memory>

#include "twinbit/array.h"

namespace twinbit::cli {

enum class OutputKind { picture, array, folder, video };

/// By the name. Throws `UsageError` if its ending is none that is written.
OutputKind kind_of_output(const std::filesystem::path& output);

struct Footage {
  int width = 1280;
  int height = 720;
  int64_t frames = 1;
  double frames_a_second = 30;
};

/// Until `commit`, a file keeps what it had. A folder gets each frame whole, as it comes.
class FrameOutput {
 public:
  virtual ~FrameOutput() = default;

  /// Packed RGB, in host memory.
  virtual void add(const Array<uint8_t>& frame) = 0;
  virtual void commit() {}
};

/// Throws now what can be known to fail later.
std::unique_ptr<FrameOutput> open_frame_output(const std::filesystem::path& output,
                                               const Footage& footage);

}  // namespace twinbit::cli
