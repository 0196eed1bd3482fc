twinbit_add_tests(glyphs SOURCES glyphs_test.cc LIBRARIES Twinbit::glyphs)
