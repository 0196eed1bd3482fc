twinbit_add_library(image
  blur.cc filter_axis.cc filter_passes.cc filter_shapes.cc layout.cc names.cc normalize.cc paths.cc
  plans.cc raster.cc recolor.cc resize.cc resize_geometry.cc
  reference/box.cc reference/filter.cc reference/pixels.cc
  cpu/box_wide.cc cpu/nearest.cc cpu/weight_pairs.cc)
twinbit_add_simd_sources(twinbit_image cpu/box.cc cpu/filter.cc cpu/packed_rows.cc cpu/pixels.cc)
target_link_libraries(twinbit_image PUBLIC Twinbit::core)

if(TWINBIT_CUDA)
  target_sources(twinbit_image PRIVATE
    cuda/box.cu cuda/box_bytes.cu cuda/box_words.cu cuda/box_wide.cu cuda/box_planes.cu
    cuda/filter.cu cuda/filter_tensor.cu cuda/pixels.cu cuda/weight_tiles.cc)
  target_link_libraries(twinbit_image PRIVATE CUDA::cudart_static)
endif()
