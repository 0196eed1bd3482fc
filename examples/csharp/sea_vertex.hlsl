// A vertex shader for a flat mesh of water, on the buffer that Sea.cs fills. In a Unity shader, the
// two matrices are unity_ObjectToWorld and UNITY_MATRIX_VP.
#include "twinbit_sea.hlsl"

cbuffer Camera {
  float4x4 object_to_world;
  float4x4 world_to_clip;
};

struct Varyings {
  float4 position : SV_Position;
  float3 normal : NORMAL;
  float foam : TEXCOORD0;
};

Varyings main(float3 position : POSITION) {
  TwinbitSeaVertex water = twinbit_sea_vertex_unity(mul(object_to_world, float4(position, 1)).xyz);
  Varyings result;
  result.position = mul(world_to_clip, float4(water.position, 1));
  result.normal = water.normal;
  result.foam = water.foam;
  return result;
}
