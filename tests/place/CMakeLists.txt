twinbit_add_tests(place SOURCES board_test.cc faults_test.cc proof_test.cc ranges_test.cc
  speed_cache_test.cc switching_test.cc
  LIBRARIES Twinbit::crowd Twinbit::image Twinbit::linalg Twinbit::ocean Twinbit::verify)
twinbit_add_kernel(place_tests kernels.h)
