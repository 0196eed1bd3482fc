#pragma once

#include "render/frame_output.h"

namespace twinbit::cli {

bool is_video_name(const std::filesystem::path& file);

/// Starts ffmpeg, or throws if there is none. The footage's sides must be even.
std::unique_ptr<FrameOutput> open_video(const std::filesystem::path& file, const Footage& footage);

}  // namespace twinbit::cli
