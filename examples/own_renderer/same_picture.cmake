# The example's test: it draws a sea, and the same one whichever device computes.
if(NOT "$ENV{TWINBIT_VULKAN_VALIDATE}" STREQUAL "")
  set(ENV{VK_INSTANCE_LAYERS} VK_LAYER_KHRONOS_validation)
endif()
foreach(device cpu vulkan)
  execute_process(COMMAND ${PROGRAM} ${device} ${device}.png
    OUTPUT_VARIABLE said COMMAND_ERROR_IS_FATAL ANY)
  file(SIZE ${device}.png bytes)
  file(SHA256 ${device}.png picture_of_${device})
  # Sky alone would fit in a few kilobytes.
  if(said MATCHES "Validation Error" OR bytes LESS 100000)
    message(FATAL_ERROR "${device} gave a picture of ${bytes} bytes, and said: ${said}")
  endif()
endforeach()
if(NOT picture_of_cpu STREQUAL picture_of_vulkan)
  message(FATAL_ERROR "cpu and vulkan gave different pictures")
endif()
