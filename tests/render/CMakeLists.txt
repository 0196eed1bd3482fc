twinbit_add_tests(render SOURCES renderer_test.cc solids_test.cc water_test.cc
  LIBRARIES Twinbit::render Twinbit::scenery)
