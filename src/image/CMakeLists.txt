twinbit_add_library(image
  blur.cc filter_axis.cc filter_passes.cc filter_shapes.cc layout.cc names.cc normalize.cc paths.cc
  plans.cc raster.cc recolor.cc resize.cc resize_geometry.cc tiles.cc
  reference/box.cc reference/filter.cc reference/float_box.cc reference/pixels.cc
  cpu/box_wide.cc cpu/weight_pairs.cc gpu/box_passes.cc gpu/float_box/passes.cc gpu/line_passes.cc
  gpu/slim_box/cut.cc)
twinbit_add_simd_sources(twinbit_image
  cpu/box.cc cpu/filter.cc cpu/float_box.cc cpu/nearest.cc cpu/packed_rows.cc cpu/pixels.cc)
target_link_libraries(twinbit_image PUBLIC Twinbit::core)

if(TWINBIT_CUDA)
  target_sources(twinbit_image PRIVATE
    cuda/box.cu cuda/box_bytes.cu cuda/box_words.cu cuda/box_wide.cu cuda/box_planes.cu
    cuda/box_slim.cu cuda/filter.cu cuda/filter_lines.cu cuda/filter_tensor.cu cuda/float_box.cu
    cuda/pixels.cu cuda/weight_tiles.cc)
  target_link_libraries(twinbit_image PRIVATE CUDA::cudart_static)
endif()

if(TWINBIT_VULKAN)
  target_sources(twinbit_image PRIVATE
    vulkan/box.cc vulkan/filter.cc vulkan/filter_even.cc vulkan/filter_lines.cc
    vulkan/filter_long.cc vulkan/float_box.cc vulkan/pixels.cc vulkan/shader_axis.cc
    vulkan/shader_job.cc)
  target_include_directories(twinbit_image SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
  twinbit_add_shader(twinbit_image Pixels vulkan/pixels.comp)
  twinbit_add_shader(twinbit_image GrayRuns vulkan/gray_runs.comp)
  twinbit_add_shader(twinbit_image Filter vulkan/filter.comp)
  twinbit_add_shader(twinbit_image FilterBytes vulkan/filter_bytes.comp)
  twinbit_add_shader(twinbit_image FilterEven vulkan/filter_even.comp)
  twinbit_add_shader(twinbit_image FilterLines vulkan/filter_lines.comp)
  twinbit_add_shader(twinbit_image FilterLong vulkan/filter_long.comp)
  twinbit_add_shader(twinbit_image FloatBox vulkan/float_box.comp)
  foreach(bits 32 64)
    twinbit_add_shader(twinbit_image BoxSlide${bits} vulkan/box_slide.comp -DSUM_BITS=${bits})
    twinbit_add_shader(twinbit_image BoxSlim${bits} vulkan/box_slim.comp -DSUM_BITS=${bits})
    twinbit_add_shader(twinbit_image BoxStarts${bits} vulkan/box_starts.comp -DSUM_BITS=${bits})
  endforeach()
  twinbit_add_shader(twinbit_image BoxPlanes32 vulkan/box_planes.comp -DSUM_BITS=32)
  twinbit_add_shader(twinbit_image BoxWide64 vulkan/box_wide.comp -DSUM_BITS=64)
endif()
