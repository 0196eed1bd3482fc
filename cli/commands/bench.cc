#include <fmt/core.h>

#include "commands/commands.h"
#include "device_choice.h"
#include "files/paths.h"
#include "print/table.h"
#include "print/terminal.h"
#include "timing/image_work.h"
#include "timing/speed_plot.h"
#include "timing/sweep.h"
#include "timing/sweep_report.h"
#include "twinbit/io.h"
#include "twinbit/linalg.h"
#include "values.h"

namespace twinbit::cli {
namespace {

// The largest L2 caches of GPUs hold about 128 MiB.
constexpr Effort kFullEffort{.least_runs = 5, .seconds = 0.3, .rotated_bytes = int64_t{512} << 20};
constexpr Effort kQuickEffort{.least_runs = 3};
constexpr int64_t kQuickDivisor = 8;
constexpr SweepEffort kFullSweep{.seconds = 0.02, .slowest_seconds = 0.1};
constexpr SweepEffort kQuickSweep{.seconds = 0, .slowest_seconds = 0.005};

/// The input holds both operands, one after the other.
Work add_work(int64_t count) {
  return {fmt::format("add {} floats", count),
          AnyArray(Type::float32, {2, count}),
          {count},
          [](const Stream& stream, const AnyView& input, const AnyView& output) {
            add(stream, input.select(0, 0), input.select(0, 1), output);
          }};
}

/// The inputs are left unfilled, as most may be filtered out. The first row is the plain copy.
std::vector<Work> speed_table(int64_t divisor) {
  const auto size = [&](int64_t width, int64_t height) {
    return Size{width / divisor, height / divisor};
  };
  const auto text = [](const Size& sides) {
    return fmt::format("{}x{}", sides.width, sides.height);
  };
  const Size large = size(3840, 2160);
  const Size medium = size(1920, 1080);
  const Size small = size(1280, 720);
  const int64_t side = 512 / divisor;
  const AnyArray photo(Type::uint8, {large.height, large.width, 3});

  std::vector<Work> rows = {{"copy " + text(large), photo, photo.shape(),
                             [](const Stream& stream, const AnyView& input, const AnyView& output) {
                               copy(stream, input, output);
                             }},
                            gray_work("gray " + text(large), photo)};
  for (const int radius : {1, 7, 31, 511}) {
    rows.push_back(blur_work(fmt::format("box blur {}, radius {}", text(large), radius), photo,
                             {.radius = radius}));
  }
  rows.push_back(
      blur_work(fmt::format("gaussian blur {}, sigma 3", text(large)), photo, {.sigma = 3.0}));
  rows.push_back(resize_work(fmt::format("resize {} to {}, bicubic", text(large), text(small)),
                             photo, small, Filter::bicubic));
  rows.push_back(resize_work(fmt::format("resize {} to {}, bspline", text(medium), text(large)),
                             AnyArray(Type::uint8, {medium.height, medium.width, 3}), large,
                             Filter::bspline));
  rows.push_back(blur_work(fmt::format("volume blur {0}x{0}x{0}, radius 2", side),
                           AnyArray(Type::uint8, {side, side, side}),
                           {.radius = 2, .layout = Layout::dhw}));
  rows.push_back(add_work(large.width * large.height));
  return rows;
}

/// Counts the input and the output once each, which is the least that any method must move.
double gigabytes_per_second(const Work& work, const Measurement& measurement) {
  const auto bytes = static_cast<double>(work.input.bytes() + measurement.result.bytes());
  return bytes / measurement.milliseconds / 1e6;
}

class BenchCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"bench", "Time the operations on each device, beside a plain copy",
            "twinbit bench --only blur --threads 1"};
  }

  Options options() override {
    Options options = device_.options_for_several();
    options.insert(options.end(),
                   {{"--only", "TEXT", "Only the work whose name holds TEXT",
                     [this](const std::string& text) { only_ = text; }},
                    flag("--quick", "A trial run, on sides an eighth as long", quick_),
                    flag("--plot", "Draw time against size, and find where each GPU pays", plot_),
                    {"FILE.svg", "PATH", "Where --plot draws (default bench.svg)",
                     [this](const std::string& text) { picture_ = text; }},
                    {"--slowest", "MS", "End a curve at a call that takes longer (default 100)",
                     [this](const std::string& text) { slowest_ms_ = parse_positive(text); }},
                    json_flag(json_)});
    return options;
  }

  ExitStatus run() override {
    if (picture_ && !plot_) {
      throw UsageError(fmt::format("'{}' can only name the picture of --plot", picture_->string()));
    }
    if (slowest_ms_ && !plot_) throw UsageError("--slowest goes only with --plot");
    return (plot_ ? draw_plot() : print_table()) ? ExitStatus::done : ExitStatus::failure;
  }

 private:
  std::vector<Device> chosen_devices() const {
    std::vector<Device> devices = device_.devices();
    if (device_.is_auto()) {
      std::erase_if(devices, [](Device device) { return device.backend() == Backend::reference; });
    }
    return devices;
  }

  /// Returns whether the devices agreed at every point.
  bool draw_plot() const {
    const std::filesystem::path picture = picture_.value_or("bench.svg");
    choose_ending(picture, {".svg"});
    const std::vector<Ladder> ladders = choose_ladders(only_, quick_ ? kQuickDivisor : 1);
    require_writable(picture);
    SweepEffort effort = quick_ ? kQuickSweep : kFullSweep;
    if (slowest_ms_) effort.slowest_seconds = *slowest_ms_ / 1000;
    const Sweep timed = sweep(ladders, chosen_devices(), device_.device_options(), effort);

    const std::string svg = speed_plot(timed);
    OutputFile output(picture);
    output.write(std::as_bytes(std::span(svg)));
    output.commit();
    if (json_) {
      print_json(json_of(timed, picture));
    } else {
      print_report(timed, picture);
    }
    return timed.same_bits;
  }

  /// Returns whether the devices agreed in every row.
  bool print_table() const {
    const std::vector<Work> rows = chosen_rows();
    const std::vector<Device> devices = chosen_devices();
    Table table({{"work", "work"},
                 {"device", "device"},
                 {"ms", "ms"},
                 {"ms_with_transfers", "with transfers"},
                 {"gb_per_s", "GB/s", 1},
                 {"percent_of_copy", "% of copy", 0},
                 {"hash", "hash"}});
    const bool agree = measure_into(table, rows, devices);
    if (json_) {
      print_json({{"same_bits", agree}, {"results", table.to_json()}});
    } else {
      for (const Device device : devices) {
        fmt::print("{}: {}\n", device.name(), plain_text(device.description()));
      }
      fmt::print("\n");
      table.print();
    }
    return agree;
  }

  std::vector<Work> chosen_rows() const {
    const std::vector<Work> all = speed_table(quick_ ? kQuickDivisor : 1);
    std::vector<Work> chosen;
    for (const Work& work : all) {
      if (work.name.find(only_) != std::string::npos) chosen.push_back(work);
    }
    if (chosen.empty()) {
      throw UsageError(
          fmt::format("--only: no row's name holds '{}'; try gray, blur, resize, "
                      "volume or add",
                      only_));
    }
    if (chosen.front().name != all.front().name) chosen.insert(chosen.begin(), all.front());
    return chosen;
  }

  /// Returns whether the devices agreed in every row.
  bool measure_into(Table& table, const std::vector<Work>& rows,
                    const std::vector<Device>& devices) const {
    ProgressBar bar("timing");
    bool agree = true;
    std::vector<double> copy_speeds;
    for (const Work& work : rows) {
      bar.show(&work - rows.data(), std::ssize(rows));
      fill_with_noise(work.input);
      const auto measurements = measure(work, devices, quick_ ? kQuickEffort : kFullEffort);
      agree = check_agreement(work, measurements) && agree;
      for (size_t index = 0; index < measurements.size(); ++index) {
        const Measurement& measured = measurements[index];
        const double speed = gigabytes_per_second(work, measured);
        if (&work == &rows.front()) copy_speeds.push_back(speed);
        const std::optional<double> with_transfers = measured.milliseconds_with_transfers;
        table.add_row({work.name, measured.device.name(), measured.milliseconds,
                       with_transfers ? Json(*with_transfers) : Json(), speed,
                       100 * speed / copy_speeds[index], hash_text(measured.hash)});
      }
    }
    return agree;
  }

  DeviceChoice device_;
  std::string only_;
  std::optional<std::filesystem::path> picture_;
  std::optional<double> slowest_ms_;
  bool plot_ = false;
  bool quick_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> bench_command() {
  return std::make_unique<BenchCommand>();
}

}  // namespace twinbit::cli
