twinbit_add_tests(viewer
  SOURCES camera_control_test.cc ocean_controls_test.cc pointer_test.cc reloading_test.cc
  LIBRARIES twinbit_viewer_controls)
