// Twinbit's sea for any vertex: waves, fades, wakes and touches, with the bits of `displace`.
//
//     #include "twinbit_sea.hlsl"
//     TwinbitSeaVertex water = twinbit_sea_vertex(rest);   // .position, .normal and .foam
//
// Each frame, fill the buffer TwinbitSea with the rows from write_sea_shader_rows (C++),
// twinbit_ocean_get_shader_rows (C) or Ocean.GetShaderRows (C#). Positions are in metres from the
// origin that was given there. A buffer of zeros, or of a release with another layout, gives a flat
// sea. To choose the buffer's register, first define TWINBIT_SEA_REGISTER, as t3 for instance.
#ifndef TWINBIT_SEA_HLSL
#define TWINBIT_SEA_HLSL

#include "twinbit_sea_formula.hlsl"

#ifdef TWINBIT_SEA_REGISTER
StructuredBuffer<int4> TwinbitSea : register(TWINBIT_SEA_REGISTER);
#else
StructuredBuffer<int4> TwinbitSea;
#endif

int4 printed_sea_vertex_rows_at(int index) { return TwinbitSea[index]; }

// In Twinbit's axes: x east, y up and z south.
TwinbitSeaVertex twinbit_sea_vertex(float3 rest) { return printed_sea_vertex(rest); }

float3 twinbit_mirror_z(float3 a) { return float3(a.xy, asfloat(asuint(a.z) ^ 0x80000000u)); }

// In Unity's axes: x east, y up and z north.
TwinbitSeaVertex twinbit_sea_vertex_unity(float3 rest) {
  TwinbitSeaVertex water = printed_sea_vertex(twinbit_mirror_z(rest));
  water.position = twinbit_mirror_z(water.position);
  water.normal = twinbit_mirror_z(water.normal);
  return water;
}

#endif
