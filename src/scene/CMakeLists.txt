twinbit_add_library(scene
  camera.cc color.cc copies.cc crowd.cc document.cc nearest_name.cc parts.cc scene.cc ship.cc
  spectrum.cc sun.cc table.cc touch.cc transforms_file.cc water.cc wave.cc)

find_package(tomlplusplus REQUIRED)
target_link_libraries(twinbit_scene
  PUBLIC Twinbit::ocean Twinbit::crowd
  PRIVATE Twinbit::io Twinbit::scenery tomlplusplus::tomlplusplus)

# Its time goes in the modules that it calls, so a quick build matters more.
target_compile_options(twinbit_scene PRIVATE $<$<CONFIG:Release>:-O1>)
