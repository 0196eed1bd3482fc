find_package(Freetype REQUIRED)
twinbit_add_tests(text SOURCES text_test.cc LIBRARIES Twinbit::text Freetype::Freetype)
