// For passes from one picture to another, with a thread for each pixel of the second.
#include "render/shaders/frame.glsl"

layout(local_size_x = kGroupWidth, local_size_y = kGroupThreads / kGroupWidth) in;
layout(push_constant, scalar) uniform StepBlock { PictureStep pass; };

ivec2 own_pixel() { return ivec2(gl_GlobalInvocationID.xy); }
int own_index() { return own_pixel().y * pass.target_size.x + own_pixel().x; }
bool has_pixel() { return all(lessThan(own_pixel(), pass.target_size)); }

// The source at this thread's place, moved by so many of the source's pixels.
vec3 source_at(vec2 offset) {
  const vec2 place = (vec2(own_pixel()) + 0.5) * vec2(pass.source_size) / vec2(pass.target_size);
  return sample_halves(pass.source, pass.source_size, place - 0.5 + offset).rgb;
}
