find_program(TWINBIT_MCS mcs)
find_program(TWINBIT_MONO mono)
if(NOT TWINBIT_MCS OR NOT TWINBIT_MONO)
  add_test(NAME csharp COMMAND ${CMAKE_COMMAND} -E false)
  if(NOT DEFINED ENV{CI})
    message(STATUS "There is no Mono, so the C# example is not tested")
    set_tests_properties(csharp PROPERTIES SKIP_RETURN_CODE 1)
  endif()
  return()
endif()

add_executable(write_expected_bits write_expected_bits.cc)
twinbit_configure(write_expected_bits)
target_link_libraries(write_expected_bits PRIVATE Twinbit::crowd Twinbit::image Twinbit::ocean)

set(example Twinbit TwinbitAxes TwinbitImages TwinbitNative TwinbitPoses TwinbitShips Sea FloatingShip)
list(TRANSFORM example REPLACE ".+" ${Twinbit_SOURCE_DIR}/examples/csharp/\\0.cs)
set(suites Bits Errors Handedness Scripts)
list(TRANSFORM suites REPLACE ".+" ${CMAKE_CURRENT_SOURCE_DIR}/\\0.cs OUTPUT_VARIABLE sources)
list(APPEND sources
  ${example} ${CMAKE_CURRENT_SOURCE_DIR}/Tests.cs ${CMAKE_CURRENT_SOURCE_DIR}/UnityStandIn.cs)
add_custom_command(
  OUTPUT tests.exe
  COMMAND ${TWINBIT_MCS} -warnaserror -out:tests.exe ${sources}
  DEPENDS ${sources}
  COMMENT "Compiling the C# example and its tests" VERBATIM)
add_custom_command(OUTPUT expected.bin COMMAND write_expected_bits expected.bin
                   DEPENDS write_expected_bits VERBATIM)
add_custom_target(csharp_tests ALL DEPENDS tests.exe expected.bin twinbit_c)

foreach(suite IN LISTS suites)
  add_test(NAME csharp.${suite} COMMAND ${TWINBIT_MONO} tests.exe ${suite})
  set_tests_properties(csharp.${suite} PROPERTIES
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:twinbit_c>)
endforeach()
