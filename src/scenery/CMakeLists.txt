twinbit_add_library(scenery scenery.cc block/erection.cc block/structure.cc
  harbour/harbour.cc harbour/land.cc harbour/quays.cc harbour/seamarks.cc harbour/terminal.cc
  harbour/town.cc harbour/trees.cc harbour/yard.cc kit/builder.cc kit/finishes.cc kit/fittings.cc
  ships/container_ship.cc ships/ferry.cc ships/hull.cc ships/outfit.cc ships/workboats.cc
  ships/yacht.cc)
target_link_libraries(twinbit_scenery PUBLIC Twinbit::core)
# Models are made once, and compile in half the time like this.
target_compile_options(twinbit_scenery PRIVATE -O1)
