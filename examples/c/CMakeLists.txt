enable_language(C)
add_executable(float_a_ship float_a_ship.c)
target_link_libraries(float_a_ship PRIVATE Twinbit::c)
set_target_properties(float_a_ship PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
# A struct with padding could not grow safely: an old caller's would hold stray bytes.
target_compile_options(float_a_ship PRIVATE
  -Wall -Wextra -Wpedantic -Wstrict-prototypes -Werror=padded $<$<BOOL:${TWINBIT_WERROR}>:-Werror>)
add_test(NAME example.c COMMAND float_a_ship)
