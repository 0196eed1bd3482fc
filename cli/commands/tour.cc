#include <fmt/core.h>

#include <array>
#include <filesystem>

#include "commands/commands.h"
#include "device_choice.h"
#include "files/paths.h"
#include "print/table.h"
#include "print/terminal.h"
#include "tour/harbour.h"
#include "tour/stops.h"
#include "twinbit/io.h"

namespace twinbit::cli {
namespace {

constexpr std::array kStops = {image_stop, kernel_stop, ocean_stop,
                               crowd_stop, paths_stop,  text_stop};
constexpr Effort kEffort{.seconds = 0.02};

class TourCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"tour", "Show each operation on generated samples, on every device",
            "twinbit tour pictures"};
  }

  Options options() override {
    Options options = device_.options_for_several();
    options.push_back({"FOLDER", "", "Where the pictures go (default out)",
                       [this](const std::string& text) { folder_ = text; }});
    options.push_back(json_flag(json_));
    return options;
  }

  ExitStatus run() override {
    std::vector<Device> devices = device_.devices();
    const Device reference = Device::open("reference");
    std::erase(devices, reference);
    devices.insert(devices.begin(), reference);
    create_folder(folder_);

    for (const auto make_stop : kStops) visit(make_stop(), devices);
    const std::string harbour = visit_harbour(devices.back());
    if (json_) {
      print_json({{"same_bits", agree_},
                  {"results", table_.to_json()},
                  {"pictures", json_list(pictures_)},
                  {"harbour", harbour}});
    } else {
      table_.print();
      fmt::print("\n{} {} are in {}\n",
                 agree_ ? "Every device gave the same bits." : "THE DEVICES DISAGREE.",
                 count_of(std::ssize(pictures_), "picture"), plain_text((folder_ / "").string()));
      fmt::print("{}\n", plain_text(harbour));
    }
    return agree_ ? ExitStatus::done : ExitStatus::failure;
  }

 private:
  void visit(const Stop& stop, const std::vector<Device>& devices) {
    ProgressBar bar("touring");
    for (const Picture& input : stop.inputs) write(input);
    for (const Exhibit& exhibit : stop.exhibits) {
      bar.show(&exhibit - stop.exhibits.data(), std::ssize(stop.exhibits));
      const std::vector<Measurement> measurements = measure(exhibit.work, devices, kEffort);
      agree_ = check_agreement(exhibit.work, measurements) && agree_;
      for (const Measurement& measured : measurements) {
        table_.add_row({exhibit.work.name, measured.device.name(), measured.milliseconds,
                        hash_text(measured.hash)});
      }
      const AnyArray& result = measurements.back().result;
      write({exhibit.file_name, exhibit.draw ? exhibit.draw(result) : result});
    }
  }

  /// Returns what there is to say of it.
  std::string visit_harbour(Device device) {
    const std::filesystem::path file = folder_ / "harbour.png";
    try {
      const FilmingReport drawn =
          draw_harbour(file, device, Device::open("cpu", device_.device_options()));
      pictures_.push_back(file.string());
      return fmt::format("{} was drawn on {}. To fly about in it: ./run view {}", file.string(),
                         drawn.card, "examples/scenes/harbour.toml");
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::device_unavailable) throw;
      return std::string("The harbour was not drawn: ") + error.what();
    }
  }

  void write(const Picture& picture) {
    const std::filesystem::path file = folder_ / picture.file_name;
    write_image(file, {.pixels = picture.pixels});
    pictures_.push_back(file.string());
  }

  DeviceChoice device_;
  std::filesystem::path folder_ = "out";
  bool json_ = false;
  Table table_{{{"work", "work"}, {"device", "device"}, {"ms", "ms"}, {"hash", "hash"}}};
  std::vector<std::string> pictures_;
  bool agree_ = true;
};

}  // namespace

std::unique_ptr<Command> tour_command() {
  return std::make_unique<TourCommand>();
}

}  // namespace twinbit::cli
