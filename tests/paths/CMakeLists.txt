twinbit_add_tests(paths SOURCES paths_test.cc LIBRARIES Twinbit::paths)
