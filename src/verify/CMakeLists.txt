twinbit_add_library(verify
  case.cc check.cc crowd_cases.cc glyph_cases.cc image_cases.cc kernel_cases.cc linalg_cases.cc
  matmul_cases.cc operands.cc paths_cases.cc random_rig.cc sea_cases.cc ship_cases.cc
  verify.cc wake_cases.cc)
target_link_libraries(twinbit_verify PUBLIC Twinbit::core PRIVATE
  Twinbit::crowd Twinbit::glyphs Twinbit::image Twinbit::linalg Twinbit::ocean Twinbit::paths)
twinbit_add_kernel(twinbit_verify proof_kernels.h)

# Its time goes in the modules that it calls, so a quick build matters more.
target_compile_options(twinbit_verify PRIVATE $<$<CONFIG:Release>:-O1>)
