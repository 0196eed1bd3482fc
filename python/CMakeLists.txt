# The Python package. A build leaves it importable in this folder's binary folder.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module NumPy)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE lacks_nanobind)
if(lacks_nanobind)
  message(FATAL_ERROR "TWINBIT_PYTHON needs nanobind: ${Python_EXECUTABLE} -m pip install nanobind")
endif()
find_package(nanobind 3 CONFIG REQUIRED)

nanobind_add_module(twinbit_python NB_SUPPRESS_WARNINGS NOMINSIZE NB_DOMAIN twinbit
  native/module.cc
  native/call.cc native/errors.cc native/gil.cc native/numpy_arrays.cc native/operand.cc
  native/placement.cc native/streams.cc
  native/devices.cc native/files.cc native/image.cc native/image_call.cc native/linalg.cc
  native/image_options.cc native/tiles.cc
)
twinbit_configure(twinbit_python)
target_compile_options(twinbit_python PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(twinbit_python PRIVATE Python::NumPy
  Twinbit::image Twinbit::io Twinbit::linalg Twinbit::verify
)

# Oceans, crowds, worlds, paths and text. Their time is spent in the library, so a quick build matters more.
set(simulating_sources
  native/records/convert.cc native/crowd.cc native/meshes.cc native/painter.cc native/posing.cc
  native/rigs.cc native/sea.cc native/simulation.cc native/world.cc
  native/paths.cc native/text.cc)
target_sources(twinbit_python PRIVATE ${simulating_sources})
set_source_files_properties(${simulating_sources} PROPERTIES
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O1> INCLUDE_DIRECTORIES ${CMAKE_CURRENT_SOURCE_DIR}/native)
set_source_files_properties(native/painter.cc PROPERTIES
  COMPILE_DEFINITIONS TWINBIT_HAS_RENDERER=$<TARGET_EXISTS:Twinbit::render>)
target_link_libraries(twinbit_python PRIVATE
  Twinbit::paths Twinbit::scene Twinbit::scenery Twinbit::text Twinbit::world
  $<TARGET_NAME_IF_EXISTS:Twinbit::render>)

# PyTorch and CuPy bring CUDA runtimes of their own, which must never meet ours.
target_link_options(twinbit_python PRIVATE LINKER:--exclude-libs,ALL)

set(sources ${CMAKE_CURRENT_SOURCE_DIR}/twinbit)
set(package ${CMAKE_CURRENT_BINARY_DIR}/twinbit)
set_target_properties(twinbit_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package})

# Links, so that an edit of the Python files needs no build.
add_custom_command(OUTPUT linked.stamp DEPENDS ${sources} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E make_directory ${package}
  COMMAND find ${sources} -mindepth 1 -maxdepth 1 ! -name __pycache__
          -exec ln -sf -t ${package} {} +
  COMMAND ${CMAKE_COMMAND} -E touch linked.stamp)
add_custom_target(twinbit_python_files DEPENDS linked.stamp)
add_dependencies(twinbit_python twinbit_python_files)

# Rewrites twinbit/_native.pyi, which is committed so that editors and mypy need no build.
add_custom_target(twinbit_python_stubs VERBATIM
  COMMAND ${Python_EXECUTABLE} ${Twinbit_SOURCE_DIR}/tools/make_stubs.py ${sources}/_native.pyi
  WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(twinbit_python_stubs twinbit_python)

# All that a wheel takes from the build.
if(SKBUILD)
  install(TARGETS twinbit_python LIBRARY DESTINATION twinbit COMPONENT wheel)
  install(TARGETS twinbit RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT wheel)
endif()
