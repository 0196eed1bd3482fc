# twinbit_add_kernel(<target> <header> [EXPORT_TO <folder>])
#
# Builds the kernels of <header> for every back end, and links them and Twinbit::kernel to <target>.
# With EXPORT_TO, the header's other formulas are also written to <folder>, as .glsl, .hlsl and .cuh
# files of the header's name. The header sees the target's include folders and definitions.
# To share kernels between programs, give them to a library, which may be an INTERFACE one.
# The target's property TWINBIT_KERNEL_LIBRARIES names the static libraries that hold them.

# twinbit_set_kernel_tools([VULKAN] [NVCC <program> CARDS <architecture>...])
#
# Says which GPU back ends the library has. nvcc is called directly, so that the user's project
# need not enable CUDA.
function(twinbit_set_kernel_tools)
  cmake_parse_arguments(PARSE_ARGV 0 arg VULKAN NVCC CARDS)
  set(backends cpu)
  set(nvcc "")
  if(arg_NVCC)
    string(APPEND backends +cuda)
    set(nvcc ${CMAKE_CUDA_COMPILER_LAUNCHER} ${arg_NVCC} -std=c++17 -O3 -w -Xcompiler=-fPIC)
    if(CMAKE_CUDA_HOST_COMPILER)
      list(APPEND nvcc -ccbin ${CMAKE_CUDA_HOST_COMPILER})
    endif()
    foreach(card IN LISTS arg_CARDS)
      if(NOT card MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
        list(APPEND nvcc -arch=${card})
        continue()
      endif()
      if(NOT "${CMAKE_MATCH_2}" STREQUAL "-virtual")
        list(APPEND nvcc -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
      endif()
      if(NOT "${CMAKE_MATCH_2}" STREQUAL "-real")
        list(APPEND nvcc -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
      endif()
    endforeach()
  endif()
  if(arg_VULKAN)
    string(APPEND backends +vulkan)
  endif()
  # twinbit_add_kernel runs in the user's folders, which do not see this one's variables.
  set_property(GLOBAL PROPERTY TWINBIT_NVCC "${nvcc}")
  set_property(GLOBAL PROPERTY TWINBIT_BACKENDS ${backends})
endfunction()

# Lets `part` compile a header that was written for `target`.
function(twinbit_compile_like target part)
  twinbit_set_rules(${part})
  set(own "")
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(own INTERFACE_)
  endif()
  target_include_directories(${part} PRIVATE $<TARGET_PROPERTY:${target},${own}INCLUDE_DIRECTORIES>)
  target_compile_definitions(${part} PRIVATE $<TARGET_PROPERTY:${target},${own}COMPILE_DEFINITIONS>)
endfunction()

function(twinbit_add_kernel target header)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" EXPORT_TO "")
  cmake_path(ABSOLUTE_PATH header NORMALIZE)
  if(arg_UNPARSED_ARGUMENTS OR arg_KEYWORDS_MISSING_VALUES OR NOT TARGET ${target})
    message(FATAL_ERROR "usage: twinbit_add_kernel(<target> <one header> [EXPORT_TO <folder>]), "
                        "after the target has been added")
  elseif(NOT EXISTS ${header})
    message(FATAL_ERROR "twinbit_add_kernel: there is no file ${header}")
  elseif(NOT TARGET Twinbit::printed_code)
    message(FATAL_ERROR "twinbit_add_kernel needs find_package(Twinbit COMPONENTS kernel), "
                        "in this folder or one above it")
  endif()
  cmake_path(GET header STEM LAST_ONLY stem)
  string(MAKE_C_IDENTIFIER ${target}_${stem} name)
  while(TARGET ${name}_printer)  # Headers in two folders may have one name.
    string(APPEND name _)
  endwhile()
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/kernels/${name})
  file(MAKE_DIRECTORY ${folder})

  # The tools leave a file alone if its text stays the same. Make would then run them at every
  # build, so the first output of each step is one that is always renewed.
  add_custom_command(
    OUTPUT ${folder}/list.cc
    COMMAND Twinbit::list_formulas ${header} ${folder}/list.cc
    COMMAND ${CMAKE_COMMAND} -E touch ${folder}/list.cc
    DEPENDS Twinbit::list_formulas ${header}
    COMMENT "Listing the formulas of ${stem}" VERBATIM)
  add_executable(${name}_printer EXCLUDE_FROM_ALL ${folder}/list.cc)
  twinbit_compile_like(${target} ${name}_printer)
  # With no built-ins, a call of the platform's sin stays a call, which the printer then refuses.
  target_compile_options(${name}_printer PRIVATE -O0 -fno-builtin)
  target_link_libraries(${name}_printer PRIVATE Twinbit::print_main)
  set_target_properties(${name}_printer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${folder})

  set(exports "")
  if(arg_EXPORT_TO)
    cmake_path(ABSOLUTE_PATH arg_EXPORT_TO BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    file(MAKE_DIRECTORY ${arg_EXPORT_TO})
    set(exports ${arg_EXPORT_TO}/${stem}.glsl ${arg_EXPORT_TO}/${stem}.hlsl ${arg_EXPORT_TO}/${stem}.cuh)
  endif()
  get_property(backends GLOBAL PROPERTY TWINBIT_BACKENDS)
  set(glslang "")
  if(backends MATCHES vulkan)
    find_program(TWINBIT_GLSLANG NAMES glslang glslangValidator)
    if(NOT TWINBIT_GLSLANG)
      message(FATAL_ERROR "twinbit_add_kernel needs glslang, which Debian has in glslang-tools")
    endif()
    set(glslang ${TWINBIT_GLSLANG})
  endif()
  set(shader_script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileKernelShaders.cmake)
  add_custom_command(
    OUTPUT ${folder}/shaders.inc ${folder}/kernels.cc ${folder}/lanes.cc ${folder}/kernels.cu ${exports}
    COMMAND ${name}_printer ${header} ${folder} ${name} ${backends} ${arg_EXPORT_TO}
    COMMAND ${CMAKE_COMMAND} -Dglslang=${glslang} -P ${shader_script}
    DEPENDS ${name}_printer ${header} ${shader_script}
    WORKING_DIRECTORY ${folder}
    COMMENT "Printing the kernels of ${stem}" VERBATIM)

  add_library(${name}_kernels STATIC EXCLUDE_FROM_ALL ${folder}/kernels.cc ${folder}/lanes.cc ${folder}/shaders.inc)
  twinbit_compile_like(${target} ${name}_kernels)
  target_link_libraries(${name}_kernels PRIVATE Twinbit::printed_code)
  # The reference is the user's own code, so it keeps their optimisation level, for the debugger.
  twinbit_simd_flags(simd)
  if(TWINBIT_SANITIZE)
    # Only accesses to arrays are checked. Checking each inlined vector as well takes minutes to compile.
    list(APPEND simd -fno-sanitize=undefined,float-cast-overflow -fno-sanitize-address-use-after-scope -g0)
  endif()
  set_source_files_properties(${folder}/lanes.cc PROPERTIES COMPILE_OPTIONS "${simd};-O2;-w;-fno-math-errno")

  get_property(nvcc GLOBAL PROPERTY TWINBIT_NVCC)
  if(nvcc)
    add_custom_command(
      OUTPUT ${folder}/kernels.cu.o
      COMMAND ${nvcc} -c ${folder}/kernels.cu -o ${folder}/kernels.cu.o
      DEPENDS ${folder}/kernels.cu
      COMMENT "Compiling the CUDA kernels of ${stem}" VERBATIM)
    target_sources(${name}_kernels PRIVATE ${folder}/kernels.cu.o)
  endif()

  # Not by target_link_libraries, whose two forms cannot be mixed on one target.
  set(libraries ${name}_kernels)
  if(NOT target STREQUAL "twinbit_kernel")
    list(APPEND libraries Twinbit::kernel)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY TWINBIT_KERNEL_LIBRARIES ${name}_kernels)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${libraries})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
endfunction()
