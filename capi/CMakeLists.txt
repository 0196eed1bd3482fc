add_library(twinbit_c SHARED
  arguments.cc boundary.cc device.cc images.cc ocean.cc poses.cc ships.cc)
add_library(Twinbit::c ALIAS twinbit_c)
twinbit_configure(twinbit_c)
target_include_directories(twinbit_c PUBLIC $<BUILD_INTERFACE:${Twinbit_SOURCE_DIR}/include>)
target_link_libraries(twinbit_c PRIVATE Twinbit::image Twinbit::io Twinbit::scene)

# The script hides the modules' C++, so their objects need no flags of their own. The library's
# threads outlive any handle, so dlclose must leave its code in place.
set(script ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(twinbit_c PRIVATE LINKER:--version-script=${script} LINKER:-z,nodelete)
set_target_properties(twinbit_c PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION 0 LINK_DEPENDS ${script}
  LIBRARY_OUTPUT_DIRECTORY ${Twinbit_BINARY_DIR}
  EXCLUDE_FROM_ALL $<NOT:$<BOOL:${PROJECT_IS_TOP_LEVEL}>>)
