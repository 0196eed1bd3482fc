target_sources(twinbit_crowd PRIVATE
  check.cc figure.cc figure_clips.cc figure_meshes.cc names.cc)
