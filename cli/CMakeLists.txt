find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

# What the command shares with the viewer.
add_library(twinbit_command_parts STATIC
  command_line.cc device_choice.cc values.cc work_log.cc
  files/paths.cc ocean/scene_command.cc print/json.cc print/reports.cc print/terminal.cc
  render/picture_options.cc render/run_up.cc render/view_settings.cc)
twinbit_configure(twinbit_command_parts)
target_include_directories(twinbit_command_parts
  PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${Twinbit_SOURCE_DIR}/src)  # The latter for os/os.h alone.
target_link_libraries(twinbit_command_parts
  PUBLIC Twinbit::io Twinbit::scene Twinbit::world Threads::Threads
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)

# What only parses options, calls the library and prints.
add_library(twinbit_command_words OBJECT
  commands/arithmetic.cc commands/blur.cc commands/crowd.cc commands/crowd_info.cc
  commands/devices.cc commands/doctor.cc commands/gray.cc commands/ocean.cc commands/ocean_info.cc
  commands/paths.cc commands/render.cc commands/resize.cc commands/text.cc commands/tour.cc
  commands/verify.cc commands/view.cc crowd/model_command.cc
  manual/bash.cc manual/commands.cc manual/fish.cc manual/man_page.cc manual/outline.cc manual/zsh.cc
  print/log_chart.cc print/table.cc timing/curves.cc timing/speed_plot.cc timing/sweep_report.cc)
twinbit_configure(twinbit_command_words)
target_link_libraries(twinbit_command_words PRIVATE twinbit_command_parts)

add_executable(twinbit
  main.cc
  commands/bench.cc commands/crowd_pose.cc commands/ocean_float.cc commands/ocean_grid.cc
  commands/ocean_probe.cc crowd/posed_mesh.cc crowd/posing.cc crowd/times.cc
  files/conversion.cc files/folder.cc files/folder_plan.cc files/image_command.cc
  files/in_order.cc files/in_ranges.cc files/scratch_file.cc files/working_type.cc files/workpiece.cc
  ocean/default_area.cc ocean/history.cc ocean/motion_plot.cc ocean/sea_picture.cc
  paths/answers.cc paths/map_picture.cc
  print/chart.cc render/frame_output.cc render/video.cc
  timing/ladders.cc timing/measure.cc timing/sweep.cc
  tour/crowd_picture.cc tour/crowd_stop.cc tour/harbour.cc
  tour/image_stop.cc tour/kernel_stop.cc tour/landscape.cc tour/ocean_stop.cc tour/paths_stop.cc
  tour/phantom.cc tour/text_stop.cc)
twinbit_configure(twinbit)
twinbit_add_kernel(twinbit ocean/sea_shading.h)
twinbit_add_kernel(twinbit tour/julia.h)
target_link_libraries(twinbit PRIVATE
  twinbit_command_words twinbit_command_parts Twinbit::verify Twinbit::image Twinbit::linalg
  Twinbit::paths Twinbit::crowd Twinbit::text)
set_target_properties(twinbit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Twinbit_BINARY_DIR})

# The tour works from any folder, so it carries its scene.
set(harbour ${Twinbit_SOURCE_DIR}/examples/scenes/harbour.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${harbour})
file(READ ${harbour} harbour_text)
file(CONFIGURE OUTPUT harbour_scene.cc CONTENT [[
#include <string_view>

namespace twinbit::cli {
extern constinit const std::string_view kHarbourScene = R"toml(@harbour_text@)toml";
}
]] @ONLY)
target_sources(twinbit PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/harbour_scene.cc)

if(TARGET Twinbit::render)
  target_sources(twinbit_command_parts PRIVATE render/filming.cc)
  target_link_libraries(twinbit_command_parts PUBLIC Twinbit::render)
else()
  target_sources(twinbit_command_parts PRIVATE render/no_renderer.cc)
endif()

# The time is spent in the library, so a quick first build matters more here, and most of all in
# the only users of CLI11 and nlohmann-json.
foreach(target twinbit twinbit_command_parts)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
target_compile_options(twinbit_command_words PRIVATE $<$<CONFIG:Release>:-O0>)
set_source_files_properties(command_line.cc print/json.cc PROPERTIES COMPILE_OPTIONS -O0)
