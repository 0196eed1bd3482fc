twinbit_add_library(crowd character_state.cc checks.cc crowd.cc gpu/group_shape.cc mirrored_rows.cc
  model.cc plan/clip_tables.cc plan/curve.cc plan/factors.cc plan/key_rows.cc plan/skeleton.cc
  plan/travel.cc plan/walk.cc pose.cc pose_plan.cc reference.cc shares.cc)
twinbit_add_simd_sources(twinbit_crowd cpu/pose.cc)
target_link_libraries(twinbit_crowd PUBLIC Twinbit::core)
twinbit_add_kernel(twinbit_crowd scatter_kernel.h)

if(TWINBIT_CUDA)
  target_sources(twinbit_crowd PRIVATE cuda/pose.cu)
  target_link_libraries(twinbit_crowd PRIVATE CUDA::cudart_static)
endif()

if(TWINBIT_VULKAN)
  target_sources(twinbit_crowd PRIVATE vulkan/pose.cc)
  target_include_directories(twinbit_crowd SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
  twinbit_add_shader(twinbit_crowd Pose vulkan/pose.comp)
  twinbit_add_shader(twinbit_crowd PoseCompact vulkan/pose.comp -DCOMPACT)
endif()

add_subdirectory(rig)
add_subdirectory(skin)
add_subdirectory(walkers)
