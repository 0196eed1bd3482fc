#include <fmt/core.h>

#include <chrono>
#include <cmath>

#include "commands/commands.h"
#include "files/paths.h"
#include "ocean/scene_command.h"
#include "print/terminal.h"
#include "render/filming.h"
#include "render/picture_options.h"
#include "values.h"

namespace twinbit::cli {
namespace {

constexpr int64_t kMostFrames = 1'000'000;  // Their names then sort in order.
constexpr double kVideoSeconds = 5;

std::array<double, 3> parse_point(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 3) throw UsageError(fmt::format("'{}' is not X,Y,Z, such as 0,12,60", text));
  return {parse_measure(parts[0]), parse_measure(parts[1]), parse_measure(parts[2])};
}

double parse_frame_rate(std::string_view text) {
  const double rate = parse_measure(text);
  if (rate < 0.01 || rate > 1000)
    throw UsageError(fmt::format("'{}' is not from 0.01 to 1000", text));
  return rate;
}

class RenderCommand final : public SceneCommand {
 public:
  CommandHelp help() const override {
    return {"render", "Draw a scene as a picture, numbered frames or a video, with no window",
            "twinbit render examples/scenes/harbour.toml harbour.png --size 1920x1080"};
  }

  Options own_options() override {
    Footage& footage = shot_.footage;
    return {path_argument("OUT", "A picture such as a .png, a .npy, a folder, or an .mp4", output_),
            time_option(shot_.time),
            {"--frames", "N", "How many frames (default 1, or 5 seconds of a video)",
             [this](const std::string& text) { frames_ = parse_integer(text, 1, kMostFrames); }},
            {"--fps", "F", "Frames a second (default 30)",
             [&](const std::string& text) { footage.frames_a_second = parse_frame_rate(text); }},
            size_option("In pixels", footage.width, footage.height),
            grid_option(shot_.sea_grid),
            {"--camera", "X,Y,Z", "Where the camera stands (default: as in the scene)",
             [this](const std::string& text) { shot_.position = parse_point(text); }},
            {"--target", "X,Y,Z", "What it looks at (default: as in the scene)",
             [this](const std::string& text) { shot_.target = parse_point(text); }}};
  }

  ExitStatus run() override {
    const auto start = std::chrono::steady_clock::now();
    if (shot_.position && shot_.position == shot_.target)
      throw UsageError("--camera and --target are the same point");
    fit_footage_to(kind_of_output(output_));
    const FilmingDevices devices{device().placement(), named_card(device()),
                                 Device::open("cpu", device().device_options())};
    Scene scene = read();
    const std::unique_ptr<FrameOutput> output = open_frame_output(output_, shot_.footage);
    const FilmingReport filmed = film(std::move(scene), shot_, devices, *output);
    describe(filmed, computing_name(filmed.route, devices),
             std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    return ExitStatus::done;
  }

 private:
  void fit_footage_to(OutputKind kind) {
    Footage& footage = shot_.footage;
    const auto of_video = static_cast<int64_t>(std::ceil(kVideoSeconds * footage.frames_a_second));
    footage.frames = frames_.value_or(kind == OutputKind::video ? of_video : 1);
    if (kind == OutputKind::picture && footage.frames > 1) {
      throw UsageError(about_file(
          output_, "a picture holds one frame; for more, name a folder, a video or a .npy file"));
    }
    if (kind == OutputKind::video && (footage.width % 2 != 0 || footage.height % 2 != 0)) {
      footage.width += footage.width % 2;
      footage.height += footage.height % 2;
      warn(fmt::format("players need a video's sides to be even, so it is {}x{}", footage.width,
                       footage.height));
    }
  }

  // Work that is queued on a stream is not in the log of the devices used.
  std::string computing_name(vulkan::Route route, const FilmingDevices& devices) const {
    if (route == vulkan::Route::upload) return device_name();
    return devices.beside ? devices.beside->name() : "vulkan";
  }

  void describe(const FilmingReport& filmed, const std::string& computing, double seconds) const {
    const Footage& footage = shot_.footage;
    report_lines(
        {fmt::format("{}: {} of {}x{} {} {:.10g} s, in {:.1f} s", output_.string(),
                     count_of(footage.frames, "frame"), footage.width, footage.height,
                     footage.frames == 1 ? "at" : "from", filmed.time, seconds),
         fmt::format("computed on {}, drawn on {}; route: {}", computing, filmed.card,
                     route_name(filmed.route)),
         fmt::format(
             "a frame: compute {:.2f} ms, copy {:.2f} ms, draw {:.2f} ms, host {:.2f} ms; {}",
             filmed.compute_seconds * 1e3, filmed.copy_seconds * 1e3, filmed.draw_seconds * 1e3,
             filmed.host_seconds * 1e3, count_of(filmed.triangles, "triangle")),
         fmt::format("a frame: {} uploaded, {} read back with the picture",
                     bytes_text(filmed.traffic.uploaded), bytes_text(filmed.traffic.downloaded))},
        {{"output", output_.string()},
         {"width", int64_t{footage.width}},
         {"height", int64_t{footage.height}},
         {"frames", footage.frames},
         {"fps", footage.frames_a_second},
         {"time", filmed.time},
         {"device", computing},
         {"drawn_on", filmed.card},
         {"route", route_name(filmed.route)},
         {"seconds", seconds},
         {"compute_ms", filmed.compute_seconds * 1e3},
         {"copy_ms", filmed.copy_seconds * 1e3},
         {"draw_ms", filmed.draw_seconds * 1e3},
         {"host_ms", filmed.host_seconds * 1e3},
         {"uploaded_bytes", filmed.traffic.uploaded},
         {"downloaded_bytes", filmed.traffic.downloaded},
         {"triangles", filmed.triangles}});
  }

  std::filesystem::path output_;
  Shot shot_;
  std::optional<int64_t> frames_;
};

}  // namespace

std::unique_ptr<Command> render_command() {
  return std::make_unique<RenderCommand>();
}

}  // namespace twinbit::cli
