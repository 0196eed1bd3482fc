if(TWINBIT_CUDA)
  twinbit_add_tests(cuda SOURCES cuda_test.cc LIBRARIES Twinbit::image CUDA::cudart_static)
endif()
