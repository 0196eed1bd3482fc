// ffmpeg reads raw frames from its standard input, and writes a nameless file, which is then copied
// to the output. So it never sees the user's file name, which it could take for an option or a
// protocol, and an unfinished video is never left behind.
#include "render/video.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <system_error>

#include "files/paths.h"
#include "files/scratch_file.h"
#include "os/os.h"
#include "twinbit/io.h"
#include "values.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

struct Container {
  std::string_view ending;
  std::string_view options;
};

constexpr std::array<Container, 4> kContainers = {{
    {".mp4", "-c:v libx264 -crf 18 -movflags +faststart -f mp4"},
    {".mov", "-c:v libx264 -crf 18 -movflags +faststart -f mov"},
    {".mkv", "-c:v libx264 -crf 18 -f matroska"},
    {".webm", "-c:v libvpx-vp9 -crf 24 -b:v 0 -f webm"},
}};

// Left alone, ffmpeg converts by BT.601, while players assume BT.709 of a large picture.
constexpr std::string_view kColorOptions =
    "-vf scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int "
    "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

const Container* container_for(const fs::path& file) {
  const auto* const found = std::ranges::find(kContainers, ending_of(file), &Container::ending);
  return found == kContainers.end() ? nullptr : found;
}

class Video final : public FrameOutput {
 public:
  Video(const fs::path& file, const Footage& footage)
      : name_(file), file_(file), ffmpeg_(start(footage)) {}

  void add(const Array<uint8_t>& frame) override {
    if (!ffmpeg_.send(std::as_bytes(frame.elements())))
      report_failure(ffmpeg_.finish().value_or("status 0"));
  }

  void commit() override {
    if (const std::optional<std::string> end = ffmpeg_.finish()) report_failure(*end);
    encoded_.read([&](std::span<const std::byte> bytes) { file_.write(bytes); });
    file_.commit();
  }

 private:
  os::Child start(const Footage& footage) const {
    const std::string command = fmt::format(
        "ffmpeg -hide_banner -loglevel error -nostdin -y -f rawvideo -pix_fmt rgb24 "
        "-video_size {}x{} -framerate {} -i pipe:0 {} {} file:{}",
        footage.width, footage.height, footage.frames_a_second, kColorOptions,
        container_for(name_)->options, os::path_of(encoded_.descriptor()).string());
    const std::vector<std::string_view> words = split(command, ' ');
    try {
      return {{words.begin(), words.end()}, messages_.descriptor(), encoded_.descriptor()};
    } catch (const std::system_error& error) {
      throw std::runtime_error(about_file(
          name_, error.code() == std::errc::no_such_file_or_directory
                     ? "video needs ffmpeg, which is not on the PATH; on Debian or Ubuntu, install "
                       "ffmpeg, or name a folder to get the frames as pictures"
                     : "cannot start ffmpeg: " + error.code().message()));
    }
  }

  [[noreturn]] void report_failure(const std::string& end) const {
    constexpr size_t kMostLetters = 500;
    std::string said;
    messages_.read([&](std::span<const std::byte> bytes) {
      said.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      said.resize(std::min(said.size(), kMostLetters));
    });
    std::ranges::replace(said, '\n', ' ');
    said.erase(said.find_last_not_of(' ') + 1);
    throw std::runtime_error(about_file(
        name_, fmt::format("ffmpeg stopped with {}{}{}", end, said.empty() ? "" : ": ", said)));
  }

  fs::path name_;
  OutputFile file_;
  ScratchFile encoded_;
  ScratchFile messages_;
  os::Child ffmpeg_;
};

}  // namespace

bool is_video_name(const fs::path& file) {
  return container_for(file) != nullptr;
}

std::unique_ptr<FrameOutput> open_video(const fs::path& file, const Footage& footage) {
  return std::make_unique<Video>(file, footage);
}

}  // namespace twinbit::cli
