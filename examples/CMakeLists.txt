if(TWINBIT_IO)
  add_executable(thumbnail thumbnail.cc)
  twinbit_configure(thumbnail)
  target_link_libraries(thumbnail PRIVATE Twinbit::image Twinbit::io)

  string(REPEAT "255 0 0  0 128 255  9 9 9\n" 200 pixels)
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/stripes.ppm "P3 300 2 255\n${pixels}")
  add_test(NAME example.thumbnail COMMAND thumbnail stripes.ppm stripes.png)

  add_subdirectory(c)
endif()

add_executable(overlap overlap.cc)
twinbit_configure(overlap)
target_link_libraries(overlap PRIVATE Twinbit::image)
add_test(NAME example.overlap COMMAND overlap)

add_executable(battle battle.cc)
twinbit_configure(battle)
target_link_libraries(battle PRIVATE Twinbit::crowd)
add_test(NAME example.battle COMMAND battle)

add_subdirectory(kernels)
add_subdirectory(matmul_ladder)
if(TWINBIT_IO AND TWINBIT_VULKAN)
  add_subdirectory(own_renderer)
endif()
