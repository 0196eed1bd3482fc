# What needs no window and no GPU, and is tested without them.
add_library(twinbit_viewer_controls STATIC EXCLUDE_FROM_ALL
  controls/camera_control.cc controls/file_watch.cc controls/gestures.cc controls/helm.cc
  controls/input.cc controls/scene_source.cc controls/sea_control.cc)
twinbit_configure(twinbit_viewer_controls)
target_include_directories(twinbit_viewer_controls PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(twinbit_viewer_controls PUBLIC twinbit_command_parts)
target_compile_options(twinbit_viewer_controls PRIVATE $<$<CONFIG:Release>:-O1>)

if(NOT TWINBIT_VIEWER)
  return()
elseif(NOT TARGET Twinbit::render)
  message(STATUS "The viewer is left out, as it needs TWINBIT_VULKAN and TWINBIT_RENDER")
  return()
endif()

# Debian's libimgui.a has the back ends for GLFW and Vulkan in it.
find_package(PkgConfig REQUIRED)
pkg_check_modules(TWINBIT_WINDOW REQUIRED IMPORTED_TARGET imgui glfw3 vulkan)

add_executable(twinbit-view
  main.cc computers.cc keyboard.cc notices.cc session.cc viewer.cc
  display/overlay.cc display/presenter.cc display/swapchain.cc display/window.cc
  panel/frame_graph.cc panel/panels.cc panel/settings.cc panel/style.cc)
twinbit_configure(twinbit-view)
target_compile_definitions(twinbit-view PRIVATE GLFW_INCLUDE_NONE)
target_compile_options(twinbit-view PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(twinbit-view PRIVATE twinbit_viewer_controls PkgConfig::TWINBIT_WINDOW)
set_target_properties(twinbit-view PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Twinbit_BINARY_DIR})
