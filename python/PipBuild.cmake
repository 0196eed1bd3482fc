# What a build by pip does first, as it has no ./run to prepare the way.

# Turns CUDA on where ./run would, unless the user has chosen.
function(twinbit_choose_cuda)
  if(DEFINED TWINBIT_CUDA)
    return()
  endif()
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env TWINBIT_BUILD_DIR=${PROJECT_BINARY_DIR}
            bash -c "source tools/setup.sh && cuda_settings"
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE settings COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[^\n]+" settings "${settings}")
  foreach(setting IN LISTS settings)
    string(REGEX MATCH "^-D([^=]+)=(.*)" matched "${setting}")
    set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}" CACHE STRING "")
  endforeach()
endfunction()

# Names all that is missing at once, as each try costs the user a new build environment.
function(twinbit_require_system_packages)
  set(libraries fmt::fmt hwy::hwy TBB::tbb tomlplusplus::tomlplusplus ${io_libraries}
    ${font_libraries})
  set(headers xxhash.h:libxxhash-dev CLI/CLI.hpp:libcli11-dev)
  set(has_vulkan OFF)
  if(TWINBIT_VULKAN OR NOT DEFINED TWINBIT_VULKAN)
    set(has_vulkan ON)
    list(APPEND libraries glm::glm)
    list(APPEND headers vulkan/vulkan_core.h:libvulkan-dev)
  endif()

  twinbit_find_libraries(missing ${libraries})
  foreach(row IN LISTS headers)
    string(REPLACE ":" ";" row ${row})
    list(POP_FRONT row header package)
    unset(folder)
    find_path(folder ${header} NO_CACHE)
    if(NOT folder)
      list(APPEND missing ${package})
    endif()
  endforeach()
  find_program(glslang NAMES glslang glslangValidator NO_CACHE)
  if(has_vulkan AND NOT glslang)
    list(APPEND missing glslang-tools)
  endif()
  find_package(Python QUIET COMPONENTS Interpreter Development.Module)
  if(NOT Python_Development.Module_FOUND)
    list(APPEND missing python3-dev)
  endif()

  if(missing)
    list(JOIN missing " " missing)
    message(FATAL_ERROR
      "Twinbit is built from source here, and some system packages are missing. On Debian or "
      "Ubuntu run this, and elsewhere install their equivalents:\n"
      "  sudo apt-get install ${missing}\n")
  endif()
endfunction()

twinbit_choose_cuda()
twinbit_require_system_packages()
