#include <cstdio>
#include <memory>
#include <vector>

#include "command_line.h"
#include "commands/commands.h"

namespace twinbit::cli {
namespace {

ExitStatus run(int argc, const char* const* argv) {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make :
       {gray_command, blur_command, resize_command, add_command, matmul_command, ocean_command,
        crowd_command, render_command, view_command, devices_command, doctor_command,
        verify_command, bench_command, tour_command}) {
    commands.push_back(make());
  }
  Command* const command = parse_command_line(commands, argc, argv);
  const ExitStatus status = command != nullptr ? command->run() : ExitStatus::done;
  if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
  return status;
}

}  // namespace
}  // namespace twinbit::cli

int main(int argc, char** argv) {
  return twinbit::cli::exit_status_of([&] { return twinbit::cli::run(argc, argv); });
}
