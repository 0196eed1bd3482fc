// twinbit_sea.hlsl, for GLSL. First define TWINBIT_SEA_LAYOUT as where the buffer is bound:
//
//     #define TWINBIT_SEA_LAYOUT set = 0, binding = 3
//     #include "twinbit_sea.glsl"
//     TwinbitSeaVertex water = twinbit_sea_vertex(rest);   // .position, .normal and .foam
#ifndef TWINBIT_SEA_GLSL
#define TWINBIT_SEA_GLSL

#include "twinbit_sea_formula.glsl"

layout(std430, TWINBIT_SEA_LAYOUT) readonly buffer TwinbitSea { ivec4 twinbit_sea_rows[]; };

ivec4 printed_sea_vertex_rows_at(int index) { return twinbit_sea_rows[index]; }

TwinbitSeaVertex twinbit_sea_vertex(vec3 rest) { return printed_sea_vertex(rest); }

#endif
