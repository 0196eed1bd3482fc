find_package(Vulkan REQUIRED)
foreach(shader sea.vert sea.frag)
  add_custom_command(
    OUTPUT ${shader}.inc
    COMMAND ${TWINBIT_GLSLANG} --quiet --target-env vulkan1.2 -x -o ${shader}.inc
            ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
    DEPENDS ${shader})
endforeach()

add_executable(own_renderer main.cc renderer.cc sea.vert.inc sea.frag.inc)
twinbit_configure(own_renderer)
target_include_directories(own_renderer PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(own_renderer PRIVATE Twinbit::io Twinbit::ocean Vulkan::Vulkan)

add_test(NAME example.own_renderer
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:own_renderer>
          -P ${CMAKE_CURRENT_SOURCE_DIR}/same_picture.cmake)
set_tests_properties(example.own_renderer PROPERTIES SKIP_REGULAR_EXPRESSION "ErrorIncompatibleDriver")
