#include "commands/commands.h"
#include "print/table.h"
#include "twinbit/device.h"

namespace twinbit::cli {
namespace {

Json unless_empty(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

class DevicesCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"devices", "List the devices, and why any cannot be used", "twinbit devices --json"};
  }

  Options options() override { return {json_flag(json_)}; }

  ExitStatus run() override {
    Table table({{"name", "device"},
                 {"usable", "usable"},
                 {"description", "description"},
                 {"problem", "problem"}});
    for (const DeviceStatus& status : Device::list()) {
      table.add_row({status.name, status.problem.empty(), unless_empty(status.description),
                     unless_empty(status.problem)});
    }
    if (json_) {
      print_json(
          {{"devices", table.to_json()}, {"simd_targets", json_list(Device::simd_targets())}});
    } else {
      table.print();
    }
    return ExitStatus::done;
  }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> devices_command() {
  return std::make_unique<DevicesCommand>();
}

}  // namespace twinbit::cli
