// The sea is nested square grids about the eye, each with twice the spacing of the one inside it.

vec3 computed_position(int level, ivec2 vertex) {
  return Triples(frame.levels[level].vertices).at[2 * (vertex.y * frame.sea_side + vertex.x)];
}

float level_distance(vec2 place) {
  return max(max(abs(place.x), abs(place.y)), kHeightWeight * abs(frame.eye.y));
}

// How far a level has turned into the next.
float morph_of(int level, float far) {
  const float reach = frame.levels[level].reach;
  return ramp(kMorphBegins * reach, reach, far);
}
