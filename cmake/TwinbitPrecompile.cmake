# Parses the standard library once, and not in each source, where it takes over a second.
# This is included last, when all targets have their flags.

set(standard_headers
  algorithm array atomic bit chrono cmath cstdint cstring filesystem functional limits map memory
  mutex numbers numeric optional set span string string_view utility vector fmt/core.h)
list(TRANSFORM standard_headers REPLACE ".+" "<\\0>")
get_property(configured_targets GLOBAL PROPERTY TWINBIT_CONFIGURED_TARGETS)

function(twinbit_add_precompiled name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "OPTIONS;HEADERS")
  set(source ${Twinbit_BINARY_DIR}/generated/empty.cc)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${source})
  twinbit_configure(${name})
  target_compile_options(${name} PRIVATE ${arg_OPTIONS})
  target_precompile_headers(${name} PRIVATE ${standard_headers} ${arg_HEADERS})
endfunction()

twinbit_add_precompiled(twinbit_optimised_headers)
twinbit_add_precompiled(twinbit_plain_headers OPTIONS -O0)
if(TWINBIT_TESTS)
  twinbit_add_precompiled(twinbit_test_headers OPTIONS -O0 HEADERS <gmock/gmock.h>)
  find_package(GTest REQUIRED)
  target_link_libraries(twinbit_test_headers PRIVATE GTest::gmock)
endif()

function(twinbit_reuse_precompiled target)
  foreach(property TYPE SOURCES SOURCE_DIR COMPILE_OPTIONS LINK_LIBRARIES CXX_VISIBILITY_PRESET)
    get_target_property(${property} ${target} ${property})
  endforeach()
  # Clang refuses headers that were compiled under other flags.
  if(CXX_VISIBILITY_PRESET OR ("-O1" IN_LIST COMPILE_OPTIONS AND NOT CMAKE_BUILD_TYPE MATCHES "Rel"))
    return()
  endif()
  set(headers twinbit_optimised_headers)
  if(LINK_LIBRARIES MATCHES "GTest::")
    set(headers twinbit_test_headers)
  elseif("-O0" IN_LIST COMPILE_OPTIONS OR
         (COMPILE_OPTIONS MATCHES ":-O0>" AND CMAKE_BUILD_TYPE STREQUAL "Release"))
    set(headers twinbit_plain_headers)
  endif()
  target_precompile_headers(${target} REUSE_FROM ${headers})
  if(TYPE STREQUAL "EXECUTABLE")
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fPIC>)  # And not -fPIE.
  endif()

  foreach(source IN LISTS SOURCES)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${SOURCE_DIR})
    get_source_file_property(own_flags ${source} TARGET_DIRECTORY ${target} COMPILE_OPTIONS)
    if(own_flags OR NOT source MATCHES "[.]cc$")
      set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES
        SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()

foreach(target IN LISTS configured_targets)
  twinbit_reuse_precompiled(${target})
endforeach()
