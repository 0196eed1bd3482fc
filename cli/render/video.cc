// ffmpeg reads raw frames from a socket, and writes a nameless file, which is then copied to the
// output. So it never sees the user's file name, which it could take for an option or a protocol,
// and an unfinished video is never left behind.
#include "render/video.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <system_error>
#include <utility>

#include "files/paths.h"
#include "files/scratch_file.h"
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
  Video(const fs::path& file, const Footage& footage) : name_(file), file_(file) {
    // Unlike a pipe, a socket can be written with no SIGPIPE if ffmpeg has gone.
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) cannot_start(errno);
    frames_.reset(ends[0]);
    const Descriptor input(ends[1]);
    start(fmt::format("ffmpeg -hide_banner -loglevel error -nostdin -y -f rawvideo -pix_fmt rgb24 "
                      "-video_size {}x{} -framerate {} -i pipe:0 {} {} file:{}",
                      footage.width, footage.height, footage.frames_a_second, kColorOptions,
                      container_for(file)->options, encoded_.path().string()),
          input.number());
  }

  ~Video() override {
    if (process_ == 0) return;
    kill(process_, SIGKILL);
    wait_for_end();
  }

  void add(const Array<uint8_t>& frame) override {
    for (std::span rest(frame.data(), frame.shape().count()); !rest.empty();) {
      const ssize_t sent = send(frames_.number(), rest.data(), rest.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno == EINTR) continue;
      if (sent < 0) report_failure(wait_for_end());
      rest = rest.subspan(sent);
    }
  }

  void commit() override {
    if (const int status = wait_for_end(); status != 0) report_failure(status);
    encoded_.read([&](std::span<const std::byte> bytes) { file_.write(bytes); });
    file_.commit();
  }

 private:
  void start(std::string_view command, int input) {
    const std::vector<std::string_view> parts = split(command, ' ');
    std::vector<std::string> words(parts.begin(), parts.end());
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages_.descriptor(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, messages_.descriptor(), STDERR_FILENO);
    // Onto itself, which keeps it open in the child.
    posix_spawn_file_actions_adddup2(&actions, encoded_.descriptor(), encoded_.descriptor());
    const int error =
        posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) cannot_start(error);
  }

  int wait_for_end() {
    frames_.reset();
    const pid_t process = std::exchange(process_, 0);
    int status = 0;
    while (waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    return status;
  }

  [[noreturn]] void cannot_start(int error_number) const {
    throw std::runtime_error(about_file(
        name_, error_number == ENOENT
                   ? "video needs ffmpeg, which is not on the PATH; on Debian or Ubuntu, install "
                     "ffmpeg, or name a folder to get the frames as pictures"
                   : "cannot start ffmpeg: " + std::generic_category().message(error_number)));
  }

  [[noreturn]] void report_failure(int status) const {
    constexpr size_t kMostLetters = 500;
    std::string said;
    messages_.read([&](std::span<const std::byte> bytes) {
      said.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
      said.resize(std::min(said.size(), kMostLetters));
    });
    std::ranges::replace(said, '\n', ' ');
    said.erase(said.find_last_not_of(' ') + 1);
    const std::string end = WIFSIGNALED(status) ? fmt::format("signal {}", WTERMSIG(status))
                                                : fmt::format("status {}", WEXITSTATUS(status));
    throw std::runtime_error(about_file(
        name_, fmt::format("ffmpeg stopped with {}{}{}", end, said.empty() ? "" : ": ", said)));
  }

  fs::path name_;
  OutputFile file_;
  ScratchFile encoded_;
  ScratchFile messages_;
  Descriptor frames_;
  pid_t process_ = 0;
};

}  // namespace

bool is_video_name(const fs::path& file) {
  return container_for(file) != nullptr;
}

std::unique_ptr<FrameOutput> open_video(const fs::path& file, const Footage& footage) {
  return std::make_unique<Video>(file, footage);
}

}  // namespace twinbit::cli
