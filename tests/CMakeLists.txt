find_package(GTest REQUIRED)

# Adds the GoogleTest program <name>_tests.
function(twinbit_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}_tests ${arg_SOURCES})
  twinbit_configure(${name}_tests)
  twinbit_use_internals(${name}_tests)
  target_include_directories(${name}_tests PRIVATE ${Twinbit_SOURCE_DIR}/tests)
  target_link_libraries(${name}_tests PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  # Tests spend their time in the library, and compile several times faster like this.
  target_compile_options(${name}_tests PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Twinbit_BINARY_DIR}/tests)
  gtest_discover_tests(${name}_tests WORKING_DIRECTORY ${Twinbit_SOURCE_DIR} DISCOVERY_TIMEOUT 60)
endfunction()
include(GoogleTest)

add_subdirectory(core)
add_subdirectory(backends)
add_subdirectory(image)
add_subdirectory(verify)
if(TWINBIT_IO)
  add_subdirectory(io)
endif()
