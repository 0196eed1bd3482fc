if(TWINBIT_CUDA)
  twinbit_add_tests(cuda SOURCES cuda_test.cc LIBRARIES Twinbit::image CUDA::cudart_static)
endif()
if(TWINBIT_VULKAN)
  twinbit_add_tests(vulkan
    SOURCES vulkan_adoption_test.cc vulkan_fault_test.cc vulkan_test.cc
    LIBRARIES Twinbit::image Twinbit::linalg Twinbit::verify)
  target_include_directories(vulkan_tests SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
  twinbit_add_tests(handover SOURCES handover_frame_test.cc handover_test.cc
    LIBRARIES Twinbit::crowd Twinbit::ocean)
  target_include_directories(handover_tests SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
endif()
