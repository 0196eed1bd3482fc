# How every target of the project is compiled.

include(${CMAKE_CURRENT_LIST_DIR}/TwinbitRules.cmake)

# Gives a target of the project's own the rules, and its warnings.
function(twinbit_configure target)
  twinbit_set_rules(${target})
  target_link_libraries(${target} PRIVATE fmt::fmt)
  set_property(GLOBAL APPEND PROPERTY TWINBIT_CONFIGURED_TARGETS ${target})

  # Option structs are meant to be filled in part.
  set(cxx -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  set(cuda -Xcompiler=-Wall,-Wextra,-Wno-missing-field-initializers)
  if(TWINBIT_WERROR)
    list(APPEND cxx -Werror)
    list(APPEND cuda -Werror=all-warnings)
  endif()
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:CXX>:${cxx}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda}>")
endfunction()

# Lets `target` include the headers under src/.
function(twinbit_use_internals target)
  target_include_directories(${target} PRIVATE
    ${Twinbit_SOURCE_DIR}/src ${Twinbit_BINARY_DIR}/generated)
endfunction()

# Adds the library twinbit_<name>, which users link as Twinbit::<name>.
function(twinbit_add_library name)
  add_library(twinbit_${name} STATIC ${ARGN})
  add_library(Twinbit::${name} ALIAS twinbit_${name})
  target_include_directories(twinbit_${name} PUBLIC $<BUILD_INTERFACE:${Twinbit_SOURCE_DIR}/include>)
  target_compile_features(twinbit_${name} PUBLIC cxx_std_20)
  twinbit_configure(twinbit_${name})
  twinbit_use_internals(twinbit_${name})
endfunction()

function(twinbit_add_simd_sources target)
  find_package(hwy REQUIRED CONFIG)
  target_sources(${target} PRIVATE ${ARGN})
  target_link_libraries(${target} PRIVATE hwy::hwy)
  twinbit_simd_flags(flags)
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES
    COMPILE_OPTIONS "${flags}")
endfunction()
