add_library(fuzzed_readers STATIC readers.cc samples.cc)
add_library(fuzzer_entry OBJECT fuzzer.cc)  # Every build compiles it, so that it cannot go stale.
foreach(target fuzzed_readers fuzzer_entry)
  twinbit_configure(${target})
  target_include_directories(${target} PRIVATE ${Twinbit_SOURCE_DIR}/tests)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
target_link_libraries(fuzzed_readers PUBLIC Twinbit::io Twinbit::paths Twinbit::scene)
target_link_libraries(fuzzer_entry PUBLIC fuzzed_readers)

twinbit_add_tests(fuzz SOURCES mutation_test.cc LIBRARIES fuzzed_readers)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry)
  # The sanitizer's own `new` would abort, and not throw, when memory is refused.
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer -fno-sanitize-link-c++-runtime)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${Twinbit_BINARY_DIR})
endif()
