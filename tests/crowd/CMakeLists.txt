twinbit_add_tests(skinning SOURCES bounds_test.cc skinning_test.cc LIBRARIES Twinbit::crowd)
twinbit_add_tests(crowd
  SOURCES blending_test.cc crowd_test.cc figure_test.cc pose_test.cc rig_test.cc root_motion_test.cc
  LIBRARIES Twinbit::crowd)
twinbit_add_tests(walkers SOURCES walkers_test.cc LIBRARIES Twinbit::crowd)
