set(modules Twinbit::image Twinbit::io Twinbit::scene)
twinbit_add_tests(capi
  SOURCES arguments_test.cc images_test.cc ocean_test.cc poses_test.cc
  LIBRARIES Twinbit::c ${modules})

add_test(NAME capi.exports
  COMMAND ${CMAKE_COMMAND} -Dnm=${CMAKE_NM} -Dlibrary=$<TARGET_SONAME_FILE:twinbit_c>
          -Dheader=${Twinbit_SOURCE_DIR}/include/twinbit/twinbit_c.h
          -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)

# Mono cannot load a library that was built with the sanitizers.
if(NOT TWINBIT_SANITIZE)
  add_subdirectory(csharp)
endif()
