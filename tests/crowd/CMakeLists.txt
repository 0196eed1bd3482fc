twinbit_add_tests(skinning SOURCES bounds_test.cc skinning_test.cc LIBRARIES Twinbit::crowd)
