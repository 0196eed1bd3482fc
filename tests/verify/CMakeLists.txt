twinbit_add_tests(verify SOURCES check_test.cc proof_test.cc LIBRARIES Twinbit::verify Twinbit::image)
