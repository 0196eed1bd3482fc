twinbit_add_library(scenery scenery.cc first_models.cc kit/builder.cc kit/finishes.cc ships/hull.cc)
target_link_libraries(twinbit_scenery PUBLIC Twinbit::core)
