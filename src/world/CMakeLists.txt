twinbit_add_library(world bare_hull.cc camera.cc framing.cc picking.cc scene_checks.cc world.cc)
target_link_libraries(twinbit_world PUBLIC Twinbit::ocean Twinbit::crowd)
