# `cpack` makes three Debian packages: twinbit, libtwinbit-dev and the C library's.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME twinbit)
set(CPACK_PACKAGE_CONTACT "The Twinbit authors <twinbit@example.org>"
  CACHE STRING "The maintainer of the .deb packages")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "data-parallel work with the same bits on every processor")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianPolicy.cmake)
set(CPACK_TWINBIT_LICENSE ${Twinbit_SOURCE_DIR}/LICENSE)
set(CPACK_COMPONENTS_ALL manual development)

# No program names these in its list of libraries, so dpkg-shlibdeps cannot know of them.
set(opened "")
if(TWINBIT_VULKAN)
  set(opened libvulkan1 "mesa-vulkan-drivers | vulkan-icd")
endif()

set(CPACK_COMPONENT_MANUAL_GROUP program)
set(CPACK_COMPONENT_COMMAND_GROUP program)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME twinbit)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS ffmpeg)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
"Twinbit resizes and blurs images, multiplies matrices, simulates an ocean with
ships, animates crowds, finds paths and draws text, on CPU SIMD, CUDA and
Vulkan.

This package has the command, its manual and the example scenes.")
set(recommended ${opened})
if(TARGET twinbit)
  list(APPEND CPACK_COMPONENTS_ALL command)
  list(APPEND recommended fonts-dejavu-core)
endif()
list(JOIN recommended ", " CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS)

set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libtwinbit-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
"Twinbit runs kernels that are written once in C++ on CPU SIMD, CUDA and Vulkan.

This package has the headers, the static libraries and the CMake package.")
set(depends "")
set(recommended "cmake (>= 3.25)" ${opened})
foreach(library IN LISTS linked_libraries)
  twinbit_look_up_library(${library} package search)
  if(library MATCHES "^CUDA::")
    # The toolkit is as often installed without dpkg.
    set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SUGGESTS ${package}-${CUDAToolkit_VERSION_MAJOR})
  else()
    list(APPEND depends ${package})
  endif()
endforeach()
if(TWINBIT_VULKAN)
  list(APPEND depends glslang-tools)
endif()

if(TARGET twinbit_c)
  list(APPEND CPACK_COMPONENTS_ALL c)
  get_target_property(soversion twinbit_c SOVERSION)
  set(CPACK_DEBIAN_C_PACKAGE_NAME libtwinbit-c${soversion})
  set(CPACK_DEBIAN_C_PACKAGE_SECTION libs)
  set(CPACK_DEBIAN_C_DESCRIPTION
"Twinbit simulates an ocean with ships, animates crowds and filters images.

This package has the shared library with the C interface, for game engines.")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
  set(CPACK_DEBIAN_C_PACKAGE_CONTROL_EXTRA ${Twinbit_BINARY_DIR}/package/triggers)
  file(WRITE ${CPACK_DEBIAN_C_PACKAGE_CONTROL_EXTRA} "activate-noawait ldconfig\n")
  list(JOIN opened ", " CPACK_DEBIAN_C_PACKAGE_RECOMMENDS)
  list(APPEND depends "${CPACK_DEBIAN_C_PACKAGE_NAME} (= ${Twinbit_VERSION})")
endif()
list(REMOVE_DUPLICATES depends)
list(JOIN depends ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS)
list(JOIN recommended ", " CPACK_DEBIAN_DEVELOPMENT_PACKAGE_RECOMMENDS)

include(CPack)
