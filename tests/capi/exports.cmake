# Fails unless `library` exports the functions that `header` declares, and nothing else.
execute_process(COMMAND ${nm} --dynamic --defined-only --format=posix ${library}
                OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "[@ ][^\n]*\n" ";" exported "${symbols}")
list(FILTER exported EXCLUDE REGEX "^(TWINBIT_[0-9]+)?$")  # The version's own name.

file(READ ${header} text)
string(REGEX MATCHALL "twinbit_[a-z_]+\\(" declared "${text}")
list(TRANSFORM declared REPLACE "\\(" "")
list(REMOVE_DUPLICATES declared)

list(SORT exported)
list(SORT declared)
if(NOT exported STREQUAL declared OR declared STREQUAL "")
  message(FATAL_ERROR "exported: ${exported}\ndeclared: ${declared}")
endif()
