twinbit_add_library(scene
  document.cc nearest_name.cc scene.cc ship.cc spectrum.cc table.cc touch.cc water.cc wave.cc)

find_package(tomlplusplus REQUIRED)
target_link_libraries(twinbit_scene
  PUBLIC Twinbit::ocean Twinbit::crowd
  PRIVATE Twinbit::io tomlplusplus::tomlplusplus)
