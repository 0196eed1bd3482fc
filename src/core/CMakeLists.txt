if(TWINBIT_CUDA)
  set(TWINBIT_CUDA_BUILT true)
else()
  set(TWINBIT_CUDA_BUILT false)
endif()
configure_file(build_config.h.in ${Twinbit_BINARY_DIR}/generated/core/build_config.h)

twinbit_add_library(core
  array.cc copy.cc device.cc float_mode.cc hash.cc known_answers.cc names.cc run.cc scratch.cc
  shape.cc strided.cc table_cache.cc)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(twinbit_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
