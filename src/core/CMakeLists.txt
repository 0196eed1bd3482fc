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
  portable_math.cc readback.cc shape.cc shared_table.cc stored.cc stream_tables.cc strided.cc
  forks.cc table_cache.cc
  place/board.cc place/choice.cc place/crew.cc place/cutting.cc place/division.cc place/failures.cc
  place/history.cc place/pieces.cc place/placement.cc place/roster.cc place/round.cc
  place/spare_threads.cc place/speed_cache.cc place/speeds.cc place/staging.cc place/submit.cc place/ways.cc place/work.cc)

find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(twinbit_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
