twinbit_add_tests(place SOURCES faults_test.cc ranges_test.cc
  LIBRARIES Twinbit::crowd Twinbit::image Twinbit::linalg)
twinbit_add_kernel(place_tests kernels.h)
