// Reads the computed grids by vertex index. Towards its edge each vertex of a level slides onto one
// of the next level's, so the two meet in the very same points, and there can be no crack.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/frame.glsl"
#include "render/shaders/sea_levels.glsl"

ARRAY_OF(SeaTile, Tiles, 4);

layout(location = 0) out vec2 shift;

// The last level's edge is drawn out to the horizon.
const float kHorizonFactor = 1000.0;

struct Point {
  vec3 position;
  vec2 shift;
};

Point point_of(int level, ivec2 vertex, bool is_flat) {
  const vec2 rest = vec2(vertex) * frame.levels[level].spacing;
  const vec3 computed = is_flat ? vec3(rest.x, 0, rest.y) : computed_position(level, vertex);
  const vec2 origin = frame.levels[level].origin;
  return Point(computed + vec3(origin.x, -frame.eye.y, origin.y), computed.xz - rest);
}

void main() {
  const SeaTile tile = Tiles(frame.tiles).at[gl_InstanceIndex];
  const ivec2 in_tile = ivec2(gl_VertexIndex % (kTileCells + 1), gl_VertexIndex / (kTileCells + 1));
  const ivec2 vertex = min(tile.first + in_tile, tile.last);
  const SeaLevel level = frame.levels[tile.level];
  const bool is_last = tile.level == frame.sea_levels - 1;
  const bool is_edge = any(equal(vertex, ivec2(0))) || any(equal(vertex, ivec2(frame.sea_side - 2)));
  const float morph =
      is_edge ? 1.0 : morph_of(tile.level, level_distance(level.origin + vec2(vertex) * level.spacing));

  // Both sides of a seam take this one path, so that they round alike.
  const bool is_coarser = morph > 0.0 && !is_last;
  Point point = point_of(tile.level + int(is_coarser), is_coarser ? level.in_coarser + vertex / 2 : vertex,
                         morph > 0.0 && is_last);
  if (morph > 0.0 && morph < 1.0) {
    const Point fine = point_of(tile.level, vertex, false);
    point = Point(mix(fine.position, point.position, morph), mix(fine.shift, point.shift, morph));
  }
  if (is_last && is_edge) point.position.xz *= kHorizonFactor;
  shift = point.shift;
  gl_Position = frame.views[0].to_clip * vec4(point.position, 1);
}
