// The multiply and the add of core/known_answers.h.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "backends/vulkan/works.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Answers {
  float near_one;
  float minus_square;
  float three;
  float least_normal;
  float unfused;
  float rounded;
};

void main() {
  uint group;
  Answers answers = Answers(Long(find_work(group)).value);
  precise float rounded = answers.near_one * answers.near_one;
  precise float unfused = rounded + answers.minus_square;
  answers.unfused = unfused;
  answers.rounded = rounded;
}
