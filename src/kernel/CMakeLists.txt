twinbit_add_library(formula
  formula/elementary.cc formula/elements.cc formula/exact.cc formula/numbers.cc
  formula/operations.cc formula/random.cc)
target_link_libraries(twinbit_formula PUBLIC Twinbit::core)

# What twinbit_add_kernel runs at build time. It is quick enough with no optimisation.
twinbit_add_library(printer
  printer/export_names.cc printer/export_types.cc printer/exports.cc printer/folding.cc
  printer/gpu_kernels.cc printer/header.cc printer/integers.cc
  printer/kernel_table.cc printer/lanes.cc printer/spelling.cc printer/spread.cc printer/trace.cc
  printer/tracer.cc printer/tracer_arrays.cc printer/tracing.cc printer/writer.cc)
target_link_libraries(twinbit_printer PUBLIC Twinbit::formula)
add_library(twinbit_print_main OBJECT printer/platform_maths.cc printer/print_main.cc)
add_executable(twinbit_list_formulas printer/list_main.cc)
foreach(target twinbit_print_main twinbit_list_formulas)
  twinbit_configure(${target})
  twinbit_use_internals(${target})
  target_link_libraries(${target} PUBLIC twinbit_printer)
endforeach()
foreach(target twinbit_printer twinbit_print_main twinbit_list_formulas)
  target_compile_options(${target} PRIVATE -O0)
endforeach()

find_package(hwy REQUIRED CONFIG)
add_library(twinbit_printed_code INTERFACE)
target_link_libraries(twinbit_printed_code INTERFACE Twinbit::formula hwy::hwy)

# twinbit_add_kernel knows these by the names that they have once installed.
add_executable(Twinbit::list_formulas ALIAS twinbit_list_formulas)
add_library(Twinbit::print_main ALIAS twinbit_print_main)
add_library(Twinbit::printed_code ALIAS twinbit_printed_code)
set(tools "")
if(TWINBIT_VULKAN)
  list(APPEND tools VULKAN)
endif()
if(TWINBIT_CUDA)
  list(APPEND tools NVCC ${CMAKE_CUDA_COMPILER} CARDS ${CMAKE_CUDA_ARCHITECTURES})
endif()
twinbit_set_kernel_tools(${tools})

twinbit_add_library(kernel
  run/compare.cc run/kernel_plan.cc run/launch.cc run/packing.cc run/races.cc run/reference.cc
  run/sum.cc)
twinbit_add_simd_sources(twinbit_kernel run/cpu.cc)
target_link_libraries(twinbit_kernel PUBLIC Twinbit::core Twinbit::formula)
twinbit_add_kernel(twinbit_kernel run/sum_kernel.h)

if(TWINBIT_CUDA)
  target_sources(twinbit_kernel PRIVATE run/cuda.cc)
  target_link_libraries(twinbit_kernel PRIVATE CUDA::cudart_static)
  target_link_libraries(twinbit_printed_code INTERFACE CUDA::cudart_static)
endif()

if(TWINBIT_VULKAN)
  target_sources(twinbit_kernel PRIVATE run/vulkan.cc)
  target_include_directories(twinbit_kernel SYSTEM PRIVATE ${TWINBIT_VULKAN_INCLUDE_DIR})
endif()
