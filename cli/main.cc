#include "command_line.h"
#include "commands/commands.h"
#include "manual/commands.h"
#include "print/reports.h"

namespace twinbit::cli {
namespace {

ExitStatus run(int argc, const char* const* argv) {
  CommandList commands;
  for (const auto make :
       {gray_command, blur_command, resize_command, add_command, matmul_command, ocean_command,
        crowd_command, paths_command, text_command, render_command, view_command, devices_command,
        doctor_command, verify_command, bench_command, tour_command}) {
    commands.push_back(make());
  }
  commands.push_back(completion_command(commands));
  commands.push_back(manual_command(commands));
  Command* const command = parse_command_line(commands, argc, argv);
  const ExitStatus status = command != nullptr ? command->run() : ExitStatus::done;
  send_reports();
  return status;
}

}  // namespace
}  // namespace twinbit::cli

int main(int argc, char** argv) {
  return twinbit::cli::exit_status_of([&] { return twinbit::cli::run(argc, argv); });
}
