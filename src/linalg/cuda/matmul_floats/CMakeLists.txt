target_sources(twinbit_linalg PRIVATE choice.cc direct.cu few_rows.cu fma_tiles.cu matmul.cc pack.cu
  tensor_check.cc tensor_tiles.cu)
