// Every command. Each has its file in this folder, and a line in main.cc.
#pragma once

#include <memory>

#include "command.h"

namespace twinbit::cli {

std::unique_ptr<Command> gray_command();
std::unique_ptr<Command> blur_command();
std::unique_ptr<Command> resize_command();
std::unique_ptr<Command> add_command();
std::unique_ptr<Command> matmul_command();
std::unique_ptr<Command> ocean_command();
std::unique_ptr<Command> ocean_info_command();
std::unique_ptr<Command> ocean_grid_command();
std::unique_ptr<Command> ocean_probe_command();
std::unique_ptr<Command> ocean_float_command();
std::unique_ptr<Command> crowd_command();
std::unique_ptr<Command> crowd_info_command();
std::unique_ptr<Command> crowd_pose_command();
std::unique_ptr<Command> paths_command();
std::unique_ptr<Command> text_command();
std::unique_ptr<Command> render_command();
std::unique_ptr<Command> view_command();
std::unique_ptr<Command> devices_command();
std::unique_ptr<Command> doctor_command();
std::unique_ptr<Command> verify_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> tour_command();

}  // namespace twinbit::cli
