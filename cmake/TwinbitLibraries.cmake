# Other projects' libraries, by the targets that stand for them. The build, the installed package
# and the .deb all read this table.

# Sets `package` to the Debian package that has `target`, and `search` to how it is found: the
# arguments of find_package, or LIBRARY and a name where Debian has no working CMake package.
function(twinbit_look_up_library target package search)
  foreach(row IN ITEMS
      "fmt::fmt                      libfmt-dev            fmt"
      "hwy::hwy                      libhwy-dev            hwy CONFIG"
      "TBB::tbb                      libtbb-dev            TBB CONFIG"
      "CUDA::cudart_static           cuda-toolkit          CUDAToolkit 12"
      "draco::draco                  libdraco-dev          draco CONFIG"
      "Fontconfig::Fontconfig        libfontconfig-dev     Fontconfig"
      "Freetype::Freetype            libfreetype-dev       Freetype 2.10.3"
      "glm::glm                      libglm-dev            glm CONFIG"
      "JPEG::JPEG                    libjpeg-dev           JPEG"
      "meshoptimizer::meshoptimizer  libmeshoptimizer-dev  meshoptimizer CONFIG"
      "nlohmann_json::nlohmann_json  nlohmann-json3-dev    nlohmann_json"
      "PNG::PNG                      libpng-dev            PNG"
      # The first with an error handler for each file, which threads need.
      "TIFF::TIFF                    libtiff-dev           TIFF 4.5"
      "tomlplusplus::tomlplusplus    libtomlplusplus-dev   tomlplusplus"
      "ZLIB::ZLIB                    zlib1g-dev            ZLIB"
      "TwinbitSystem::exif           libexif-dev           LIBRARY exif"
      "TwinbitSystem::fribidi        libfribidi-dev        LIBRARY fribidi"
      "TwinbitSystem::harfbuzz       libharfbuzz-dev       LIBRARY harfbuzz"
      "TwinbitSystem::lcms2          liblcms2-dev          LIBRARY lcms2"
      "TwinbitSystem::nifti2         libnifti2-dev         LIBRARY nifti2"
      "TwinbitSystem::webp           libwebp-dev           LIBRARY webp"
      "TwinbitSystem::webpdemux      libwebp-dev           LIBRARY webpdemux"
      "TwinbitSystem::webpmux        libwebp-dev           LIBRARY webpmux")
    separate_arguments(words UNIX_COMMAND "${row}")
    list(POP_FRONT words name debian)
    if(name STREQUAL target)
      set(${package} ${debian} PARENT_SCOPE)
      set(${search} ${words} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  message(FATAL_ERROR "${target} has no row in ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
endfunction()

# Finds the targets that follow, and sets `result` to the Debian packages of those that are missing.
function(twinbit_find_libraries result)
  set(missing "")
  foreach(target IN LISTS ARGN)
    if(TARGET ${target})
      continue()
    endif()
    twinbit_look_up_library(${target} package search)
    if(search MATCHES "^LIBRARY;(.*)")
      set(name ${CMAKE_MATCH_1})
      find_library(TWINBIT_${name}_LIBRARY ${name})
      mark_as_advanced(TWINBIT_${name}_LIBRARY)
      if(TWINBIT_${name}_LIBRARY)
        add_library(${target} UNKNOWN IMPORTED)
        set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${TWINBIT_${name}_LIBRARY}")
      endif()
    else()
      find_package(${search} QUIET)
    endif()
    if(NOT TARGET ${target})
      list(APPEND missing ${package})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES missing)
  set(${result} "${missing}" PARENT_SCOPE)
endfunction()

# Sets `result` to the default of an option that needs the targets that follow. Within another
# project it is off if one is missing, so that a user of the ocean alone needs no codec.
function(twinbit_default_for option result)
  set(${result} ON PARENT_SCOPE)
  if(PROJECT_IS_TOP_LEVEL OR DEFINED ${option})
    return()
  endif()
  twinbit_find_libraries(missing ${ARGN})
  if(missing)
    list(JOIN missing " " missing)
    message(STATUS "${option} is off. To have it, turn it on and install: ${missing}")
    set(${result} OFF PARENT_SCOPE)
  endif()
endfunction()
