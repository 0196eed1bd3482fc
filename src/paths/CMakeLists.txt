twinbit_add_library(paths fields.cc grid_map.cc queries.cc reference/fields.cc
  cpu/a_star.cc cpu/fields.cc cpu/jump_search.cc cpu/search_tables.cc gpu/fields.cc gpu/forecast.cc)
target_link_libraries(twinbit_paths PUBLIC Twinbit::core)

if(TWINBIT_CUDA)
  target_sources(twinbit_paths PRIVATE cuda/fields.cu)
  target_link_libraries(twinbit_paths PRIVATE CUDA::cudart_static)
endif()

if(TWINBIT_VULKAN)
  target_sources(twinbit_paths PRIVATE vulkan/fields.cc)
  target_include_directories(twinbit_paths SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
  twinbit_add_shader(twinbit_paths PathFields vulkan/fields.comp)
endif()
