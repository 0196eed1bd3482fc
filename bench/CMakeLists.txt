# compare.py loads this, so that Twinbit and the peers are timed in one process on the same arrays.
add_library(twinbit_bench MODULE bridge.cc matmul_bridge.cc plain_loops.cc)
twinbit_configure(twinbit_bench)
target_link_libraries(twinbit_bench PRIVATE Twinbit::image Twinbit::linalg)
set_target_properties(twinbit_bench PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${Twinbit_BINARY_DIR})

# A peer gets all the help that the compiler can give it.
set_source_files_properties(plain_loops.cc PROPERTIES
  COMPILE_OPTIONS "-O3;-ftree-vectorize;-ffp-contract=fast")

foreach(program add_bandwidth gpu_cliffs overlap_gain)
  add_executable(${program} ${program}.cc)
  twinbit_configure(${program})
  target_link_libraries(${program} PRIVATE Twinbit::image Twinbit::linalg)
endforeach()

add_executable(kernel_speed kernels/by_hand.cc kernels/kernel_speed.cc)
twinbit_configure(kernel_speed)
twinbit_add_kernel(kernel_speed kernels/kernels.h)
target_compile_definitions(kernel_speed PRIVATE HAS_CUDA=$<BOOL:${TWINBIT_CUDA}>)
if(TWINBIT_CUDA)
  target_sources(kernel_speed PRIVATE kernels/by_hand.cu)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # The scalar loops get the same instruction set as the lanes, with its rounding instruction.
  set_source_files_properties(kernels/by_hand.cc PROPERTIES COMPILE_OPTIONS -mavx2)
endif()

# The peer is a library of its own, so that it has none of our float rules.
add_library(plain_sea STATIC plain_sea.cc)
set_target_properties(plain_sea PROPERTIES CXX_STANDARD 20 CUDA_RUNTIME_LIBRARY Static)
target_compile_definitions(plain_sea INTERFACE HAS_CUDA=$<BOOL:${TWINBIT_CUDA}>)
if(TWINBIT_CUDA)
  target_sources(plain_sea PRIVATE plain_sea.cu)
endif()
add_executable(sea_speed sea_speed.cc)
twinbit_configure(sea_speed)
target_link_libraries(sea_speed PRIVATE Twinbit::ocean plain_sea)

add_executable(fleet_speed fleet_speed.cc)
twinbit_configure(fleet_speed)
target_link_libraries(fleet_speed PRIVATE Twinbit::ocean)

add_executable(wake_speed wake_speed.cc)
twinbit_configure(wake_speed)
target_link_libraries(wake_speed PRIVATE Twinbit::ocean)

if(TWINBIT_IO)
  add_executable(crowd_speed crowd_speed.cc)
  twinbit_configure(crowd_speed)
  target_link_libraries(crowd_speed PRIVATE Twinbit::crowd Twinbit::io)

  add_executable(paths_speed paths_speed.cc)
  twinbit_configure(paths_speed)
  target_link_libraries(paths_speed PRIVATE Twinbit::io Twinbit::paths)

  find_package(Freetype REQUIRED)
  add_executable(text_speed text_speed.cc)
  twinbit_configure(text_speed)
  target_link_libraries(text_speed PRIVATE Twinbit::text Freetype::Freetype)

  add_executable(world_speed world_speed.cc)
  twinbit_configure(world_speed)
  target_link_libraries(world_speed PRIVATE Twinbit::scene)
endif()

if(TWINBIT_IO AND TWINBIT_RENDER)
  add_executable(render_speed render_speed.cc)
  twinbit_configure(render_speed)
  target_link_libraries(render_speed PRIVATE Twinbit::render Twinbit::scene)
endif()

add_executable(placement_speed placement_speed.cc)
twinbit_configure(placement_speed)
target_link_libraries(placement_speed PRIVATE Twinbit::crowd Twinbit::image Twinbit::linalg Twinbit::ocean)
