#include <fmt/format.h>
#include <fmt/ranges.h>

#include "commands/commands.h"
#include "print/json.h"
#include "twinbit/device.h"

namespace twinbit::cli {
namespace {

class DoctorCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"doctor", "Show what was built and found, and what to install", "twinbit doctor"};
  }

  Options options() override { return {json_flag(json_)}; }

  ExitStatus run() override {
    std::vector<std::string> usable;
    std::vector<std::string> problems;
    std::string lines;
    for (const DeviceStatus& status : Device::list()) {
      if (status.problem.empty()) {
        usable.push_back(status.name);
        lines += fmt::format(
            "  yes  {}: {}{}\n", status.name, status.description,
            Device::open(status.name).is_emulated() ? " (runs on the CPU; cpu is faster)" : "");
      } else {
        problems.push_back(status.problem);
        lines += fmt::format("  no   {}\n", status.problem);
      }
    }
    if (json_) {
      print_json({{"version", std::string(version())},
                  {"backends", json_list(Device::built_backends())},
                  {"usable", json_list(usable)},
                  {"problems", json_list(problems)}});
    } else {
      fmt::print("twinbit {}\nback ends: {}\nSIMD targets: {}\ndevices:\n{}", version(),
                 fmt::join(Device::built_backends(), ", "), fmt::join(Device::simd_targets(), ", "),
                 lines);
    }
    return ExitStatus::done;
  }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> doctor_command() {
  return std::make_unique<DoctorCommand>();
}

}  // namespace twinbit::cli
