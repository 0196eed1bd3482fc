// Culls each item for each view, and marks the level of detail that it needs there.
//
// Marks are bits, which `count.comp` and `list.comp` turn into lists. Appending by atomics would
// take one pass, but its order would decide ties in depth, and so differ from frame to frame.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/batch.glsl"

layout(local_size_x = kGroupThreads) in;

ARRAY_OF(ShapeRecord, Shapes, 4);

const uint kGroupWords = kGroupThreads / 32;
const uint kAllWords = kViews * kDetails * kGroupWords;
// In pixels. Anything smaller seldom covers a sample.
const float kLeastRadius = 0.4;
// Lighting reads the finest cascade that holds a point, so what lies this far inside one, as a
// share of its half-width, need not be in the others.
const float kWellInside = 0.12;

shared uint marks[kAllWords];

struct Item {
  vec3 middle;
  float radius;
  float scale;
  uint shape;
};

Item item_at(uint index) {
#ifdef SKINNED
  const vec3 least = Triples(batch.boxes).at[2 * index];
  const vec3 most = Triples(batch.boxes).at[2 * index + 1];
  return Item(frame.world_origin + (least + most) / 2.0, distance(least, most) / 2.0, 1.0, 0);
#else
  const PartRecord part = placed_part(index);
  const vec4 sphere = Shapes(batch.shapes).at[part.shape].sphere;
  return Item(moved(rows_of(part), vec4(sphere.xyz, 1)), sphere.w * part.scale, part.scale, part.shape);
#endif
}

void mark(uint index) {
  const Item item = item_at(index);
  const float nearest = max(length(item.middle) - item.radius, 0.0);
  for (uint view = 0; view < kViews; ++view) {
    float inside = 1e30;
    for (int side = 0; side < 4; ++side)
      inside = min(inside, dot(frame.views[view].sides[side], vec4(item.middle, 1)));
    const float pixel = frame.views[view].pixel + frame.views[view].pixel_slope * nearest;
    if (inside < -item.radius || item.radius < kLeastRadius * pixel) continue;

    uint detail = 0;
    for (uint next = 1; next < kDetails; ++next) {
      const float error = Shapes(batch.shapes).at[item.shape].errors[next] * item.scale;
      if (error <= frame.views[view].tolerance * pixel) detail = next;
    }
    atomicOr(marks[(view * kDetails + detail) * kGroupWords + gl_LocalInvocationIndex / 32],
             1u << index % 32);
    // Past the cascade's depth, the sun's width would have blurred its shadow away.
    const float depth = (frame.views[view].to_clip * vec4(item.middle, 1)).z;
    if (view > 0 && inside - item.radius > kWellInside * frame.views[view].half_width &&
        abs(depth - 0.5) < 0.25)
      break;
  }
}

void main() {
  const uint thread = gl_LocalInvocationIndex;
  if (thread < kAllWords) marks[thread] = 0;
  barrier();
  if (gl_GlobalInvocationID.x < batch.count) mark(gl_GlobalInvocationID.x);
  barrier();
  if (thread < kAllWords) {
    Words(batch.marks).at[thread / kGroupWords * batch.words + gl_WorkGroupID.x * kGroupWords +
                          thread % kGroupWords] = marks[thread];
  }
}
