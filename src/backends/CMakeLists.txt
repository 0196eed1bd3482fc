# The back ends join the core's library, as Device::open is of no use without them.
find_package(TBB REQUIRED)
target_link_libraries(twinbit_core PRIVATE TBB::tbb)
target_sources(twinbit_core PRIVATE
  devices.cc cpu/host_memory.cc gpu/heap.cc gpu/staging_ring.cc gpu/traffic.cc)
twinbit_add_simd_sources(twinbit_core cpu/host_processor.cc gpu/bulk_copy.cc)

if(TWINBIT_CUDA)
  target_sources(twinbit_core PRIVATE
    cuda/cuda_processor.cc cuda/cuda_queue.cc cuda/held_buffers.cc cuda/kernels.cu cuda/runtime.cc
    cuda/staging.cc)
  target_link_libraries(twinbit_core PRIVATE CUDA::cudart_static)
else()
  target_sources(twinbit_core PRIVATE cuda/no_cuda.cc)
endif()

if(TWINBIT_VULKAN)
  target_sources(twinbit_core PRIVATE
    vulkan/array_memory.cc vulkan/commands.cc vulkan/copies.cc vulkan/features.cc
    vulkan/functions.cc vulkan/fusing.cc vulkan/gpu.cc vulkan/instance.cc vulkan/marker.cc
    vulkan/memory_block.cc vulkan/pipelines.cc vulkan/staging.cc vulkan/timeline.cc
    vulkan/vulkan_processor.cc vulkan/vulkan_queue.cc
    handover/cards.cc handover/frame_clock.cc handover/handover.cc handover/passage.cc
    handover/plain_routes.cc)
  twinbit_add_shader(twinbit_core WideCopy vulkan/wide_copy.comp)
  twinbit_add_shader(twinbit_core Copy vulkan/copy.comp)
  twinbit_add_shader(twinbit_core KnownAnswers vulkan/known_answers.comp)
  twinbit_add_shader(twinbit_core FusesFloats vulkan/fuses.comp)
  twinbit_add_shader(twinbit_core FusesDoubles vulkan/fuses.comp -DHAS_DOUBLES)
  target_include_directories(twinbit_core SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
else()
  target_sources(twinbit_core PRIVATE vulkan/no_vulkan.cc handover/no_handover.cc)
endif()

if(TWINBIT_CUDA AND TWINBIT_VULKAN)
  target_sources(twinbit_core PRIVATE handover/imports.cc handover/shared_route.cc)
endif()
