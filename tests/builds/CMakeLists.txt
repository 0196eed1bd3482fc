# A program that has Twinbit as a subproject. tools/check_builds.sh builds it in many ways.
if(NOT TARGET Twinbit::verify)
  cmake_minimum_required(VERSION 3.25)
  project(Host CXX)
  add_subdirectory(../.. twinbit)
endif()

add_executable(fast_math_host host.cc sharing.cc)
target_link_libraries(fast_math_host PRIVATE
  Twinbit::crowd Twinbit::image Twinbit::linalg Twinbit::ocean Twinbit::paths Twinbit::verify)
target_compile_options(fast_math_host PRIVATE -ffast-math)
target_link_options(fast_math_host PRIVATE -ffast-math)
if(TWINBIT_TESTS AND NOT TWINBIT_SANITIZE)
  add_test(NAME FastMathHost COMMAND fast_math_host 1 16)
  add_test(NAME ManyHostThreads COMMAND fast_math_host 0 x2)
  # The GPUs have their own tests of the proof.
  set_tests_properties(FastMathHost ManyHostThreads PROPERTIES
    ENVIRONMENT "VK_ICD_FILENAMES=none;VK_DRIVER_FILES=none;XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}")
endif()
