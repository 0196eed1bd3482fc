twinbit_add_tests(linalg SOURCES add_test.cc matmul_cpu_test.cc matmul_test.cc LIBRARIES Twinbit::linalg)
if(TWINBIT_CUDA)
  twinbit_add_tests(cuda_floats SOURCES cuda_floats_test.cc
    LIBRARIES Twinbit::linalg CUDA::cudart_static)
  target_sources(linalg_tests PRIVATE matmul_cuda_integers_test.cc)
  target_link_libraries(linalg_tests PRIVATE CUDA::cudart_static)
endif()
