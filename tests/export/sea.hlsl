// `displace`, by way of the include that a game uses.
#define TWINBIT_SEA_REGISTER t0
#include "twinbit_sea.hlsl"

StructuredBuffer<float> positions : register(t1);
RWStructuredBuffer<float> results : register(u2);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
  float3 rest = float3(positions[3 * id.x], positions[3 * id.x + 1], positions[3 * id.x + 2]);
#ifdef UNITY_AXES
  TwinbitSeaVertex water = twinbit_sea_vertex_unity(rest);
#else
  TwinbitSeaVertex water = twinbit_sea_vertex(rest);
#endif
  for (int axis = 0; axis < 3; ++axis) {
    results[7 * id.x + axis] = water.position[axis];
    results[7 * id.x + 3 + axis] = water.normal[axis];
  }
  results[7 * id.x + 6] = water.foam;
}
