twinbit_add_tests(linalg SOURCES add_test.cc matmul_test.cc LIBRARIES Twinbit::linalg)
