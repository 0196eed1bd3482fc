# A user's project with no C++, which builds the installed example.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C)

find_package(Twinbit REQUIRED COMPONENTS ${MODULES})
find_file(example share/doc/twinbit/examples/c/float_a_ship.c PATHS ${CMAKE_PREFIX_PATH} REQUIRED)
add_executable(float_a_ship ${example})
target_link_libraries(float_a_ship PRIVATE Twinbit::c)
