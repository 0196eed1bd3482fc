target_sources(twinbit_crowd PRIVATE box_table.cc by_character.cc skin_tables.cc skinning.cc surface.cc vertex_table.cc)
twinbit_add_kernel(twinbit_crowd skin_kernels.h)
