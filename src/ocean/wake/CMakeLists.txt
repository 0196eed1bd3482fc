target_sources(twinbit_ocean PRIVATE
  foam_trail.cc passage.cc ring_passes.cc ring_strips.cc ring_table.cc simulation.cc wake.cc)
target_link_libraries(twinbit_ocean PRIVATE Twinbit::image)
twinbit_add_kernel(twinbit_ocean foam_kernels.h)
twinbit_add_kernel(twinbit_ocean ring_kernels.h)
