target_sources(twinbit_linalg PRIVATE blocking.cc blocks.cc matmul.cc pieces.cc)
twinbit_add_simd_sources(twinbit_linalg ${CMAKE_CURRENT_SOURCE_DIR}/methods.cc)
