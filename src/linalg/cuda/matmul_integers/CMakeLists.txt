target_sources(twinbit_linalg PRIVATE
  columns.cu entries.cu limb_product.cc matmul.cc pack.cu splits.cu thin.cu tiles.cu warps.cu)

# Hopper's own instructions need a target that no other card can run, so their file is built apart.
add_library(twinbit_linalg_hopper OBJECT warpgroups.cu)
twinbit_configure(twinbit_linalg_hopper)
twinbit_use_internals(twinbit_linalg_hopper)
target_link_libraries(twinbit_linalg_hopper PRIVATE Twinbit::core)
set_target_properties(twinbit_linalg_hopper PROPERTIES CUDA_ARCHITECTURES 90a)
target_sources(twinbit_linalg PRIVATE $<TARGET_OBJECTS:twinbit_linalg_hopper>)
