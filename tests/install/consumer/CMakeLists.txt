# A user's project, which the checks copy out of the checkout. It gets Twinbit from GIT_URL, from
# CHECKOUT, or else as a package with the components MODULES.
cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES CXX)

# Names that a parent may well have.
foreach(name twinbit core kernel ocean tests examples docs thumbnail)
  add_custom_target(${name})
endforeach()

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Twinbit GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Twinbit)
elseif(CHECKOUT)
  add_subdirectory(${CHECKOUT} twinbit_build)
else()
  find_package(Twinbit ${VERSION} REQUIRED COMPONENTS ${MODULES})
endif()

add_executable(ripple ripple.cc)
target_compile_options(ripple PRIVATE -ffast-math)
twinbit_add_kernel(ripple ripple.h)
install(TARGETS ripple)

if(Twinbit_ocean_FOUND)
  add_executable(sea sea.cc)
  target_link_libraries(sea PRIVATE Twinbit::ocean)
endif()

# Each module brings all that any of its objects needs.
file(CONFIGURE OUTPUT empty.cc CONTENT "int main() {}\n")
foreach(module IN LISTS Twinbit_MODULES)
  if(TARGET Twinbit::${module} AND NOT module STREQUAL "c")
    add_executable(whole_${module} ${CMAKE_CURRENT_BINARY_DIR}/empty.cc)
    target_link_libraries(whole_${module} PRIVATE $<LINK_LIBRARY:WHOLE_ARCHIVE,Twinbit::${module}>)
  endif()
endforeach()
