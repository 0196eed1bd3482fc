foreach(backend CUDA VULKAN)
  if(TWINBIT_${backend})
    set(TWINBIT_${backend}_BUILT true)
  else()
    set(TWINBIT_${backend}_BUILT false)
  endif()
endforeach()
configure_file(build_config.h.in ${Twinbit_BINARY_DIR}/generated/core/build_config.h)

twinbit_add_library(core
  array.cc copy.cc device.cc float_mode.cc hash.cc known_answers.cc names.cc run.cc scratch.cc
  portable_math.cc readback.cc shape.cc shared_table.cc strided.cc table_cache.cc)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(twinbit_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
