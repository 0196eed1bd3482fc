// Whether a device's fma rounds once, which Vulkan leaves open.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "backends/vulkan/works.glsl"
#ifdef HAS_DOUBLES
#extension GL_EXT_spirv_intrinsics : require
spirv_execution_mode(capabilities = [4467], 4462, 64);  // RoundingModeRTE
#define Number double
#else
#define Number float
#endif

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Operands { Number values[3]; };

void main() {
  uint group;
  Operands operands = Operands(Long(find_work(group)).value);
  precise Number result = fma(operands.values[0], operands.values[1], operands.values[2]);
  operands.values[0] = result;
}
