// For each vertex of each level, what shading interpolates: its slopes, how much of a crest it is, and
// the ships' foam on it.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/frame.glsl"
#include "render/shaders/sea_levels.glsl"

layout(local_size_x = kGroupWidth, local_size_y = kGroupThreads / kGroupWidth) in;

ARRAY_OF(Trail, Trails, 8);

float foam_of(Trail trail, vec2 place) {
  const vec2 point = (place - trail.origin) * trail.texels_per_metre;
  const vec2 margins = min(point, float(trail.texels - 1) - point);
  const float margin = min(margins.x, margins.y);
  if (!(margin > 0.0)) return 0.0;
  const int at = int(point.y) * trail.texels + int(point.x);
  const vec2 share = fract(point);
  Floats texels = Floats(trail.texture);
  const float foam = mix(mix(texels.at[at], texels.at[at + 1], share.x),
                         mix(texels.at[at + trail.texels], texels.at[at + trail.texels + 1], share.x),
                         share.y);
  return foam * saturate(8.0 * margin / float(trail.texels));
}

// The bow wave breaks along the hull, and spreads as it falls behind.
float foam_beside(Trail ship, vec2 place) {
  const vec2 way = place - ship.middle;
  const vec2 own = vec2(dot(way, ship.heading), abs(dot(way, vec2(-ship.heading.y, ship.heading.x)))) /
                   ship.half_size;
  const float aft = 0.5 - 0.5 * own.x;
  if (aft < 0.0 || aft > 2.0) return 0.0;
  const float side = 1.0 - pow(saturate(own.x / 0.95), 3.0);
  const float width = (0.3 + 0.75 * aft) * sqrt(ship.bow_foam);
  return ship.bow_foam * square(saturate(1.0 - (own.y - side) / (width + 1e-3))) * ramp(0.0, 0.04, aft) *
         square(1.0 - 0.5 * aft);
}

void main() {
  const int index = int(gl_GlobalInvocationID.z);
  const SeaLevel level = frame.levels[index];
  const ivec2 vertex = ivec2(gl_GlobalInvocationID.xy);
  const ivec2 low = max(vertex - 1, 0);
  const ivec2 high = min(vertex + 1, frame.sea_side - 1);
  const vec2 width = vec2(high - low) * level.spacing;
  const vec3 along_x = (computed_position(index, ivec2(high.x, vertex.y)) -
                        computed_position(index, ivec2(low.x, vertex.y))) / width.x;
  const vec3 along_z = (computed_position(index, ivec2(vertex.x, high.y)) -
                        computed_position(index, ivec2(vertex.x, low.y))) / width.y;

  // Differences leave out the waves that are too short for the level.
  const vec3 across = cross(along_z, along_x);
  const int at = vertex.y * frame.sea_side + vertex.x;
  const vec3 normal = level.is_sharp != 0 ? Triples(level.vertices).at[2 * at + 1] : across;

  const vec3 position = computed_position(index, vertex);
  const float crest = 0.7 * (1.0 - across.y) / frame.usual_pinch + 0.5 * 4.0 * position.y / frame.wave_height;
  const vec2 place = level.origin + position.xz;
  float foam = 0.0;
  for (int ship = 0; ship < frame.trail_count; ++ship) {
    const Trail trail = Trails(frame.trails).at[ship];
    foam += max(foam_of(trail, place), foam_beside(trail, place));
  }
  Pairs(level.surface).at[at] =
      pack_halves(vec4(-normal.xz / max(normal.y, 0.05), crest, min(foam, 1.0)));
}
