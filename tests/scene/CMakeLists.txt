twinbit_add_tests(scene
  SOURCES crowd_test.cc parts_test.cc view_test.cc
  LIBRARIES Twinbit::scene Twinbit::scenery Twinbit::io)
