#include <array>

#include "commands/commands.h"

namespace twinbit::cli {
namespace {

class CrowdCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"crowd", "Animate skeletal characters",
            "twinbit crowd pose figure stride.glb --clip run --times 0,0.1,0.2,0.3"};
  }

  Options options() override { return {}; }
  Commands parts() const override { return parts_; }
  ExitStatus run() override { return ExitStatus::wrong_usage; }

 private:
  std::array<std::unique_ptr<Command>, 2> parts_ = {crowd_info_command(), crowd_pose_command()};
};

}  // namespace

std::unique_ptr<Command> crowd_command() {
  return std::make_unique<CrowdCommand>();
}

}  // namespace twinbit::cli
