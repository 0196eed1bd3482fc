twinbit_add_library(glyphs curves.cc packing.cc rasterize.cc reference.cc sheet.cc tiling.cc)
twinbit_add_simd_sources(twinbit_glyphs cpu.cc)
target_link_libraries(twinbit_glyphs PUBLIC Twinbit::core)

if(TWINBIT_CUDA)
  target_sources(twinbit_glyphs PRIVATE cuda.cu)
  target_link_libraries(twinbit_glyphs PRIVATE CUDA::cudart_static)
endif()

if(TWINBIT_VULKAN)
  target_sources(twinbit_glyphs PRIVATE vulkan.cc)
  target_include_directories(twinbit_glyphs SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
  twinbit_add_shader(twinbit_glyphs Glyphs vulkan.comp)
endif()
