// What solids and water share of their lighting.

layout(binding = 4) uniform sampler2DShadow shadow_maps;

// The share of the sun that reaches a point.
float sunlit_share(vec3 position, vec3 normal) {
  for (int cascade = 0; cascade < kCascades; ++cascade) {
    const float texel = frame.views[1 + cascade].pixel;
    const vec3 lifted = position + texel * (2.0 * normal + 1.5 * frame.light.to_sun);
    const vec3 clip = (frame.views[1 + cascade].to_clip * vec4(lifted, 1)).xyz;
    const float out_share = max(abs(clip.x), abs(clip.y));
    if (out_share > 0.97 || abs(clip.z - 0.5) > 0.49) continue;

    // The cascades are the quarters of one map.
    const vec2 middle = (clip.xy * 0.5 + 0.5 + vec2(cascade & 1, cascade >> 1)) / 2.0;
    const float step = 0.4 / float(frame.shadow_texels);
    float sum = 0.0;
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x)
        sum += textureLod(shadow_maps, vec3(middle + step * vec2(x, y), clip.z), 0.0);
    }
    return mix(sum / 9.0, 1.0, cascade == kCascades - 1 ? ramp(0.8, 0.97, out_share) : 0.0);
  }
  return 1.0;
}

vec3 ambient_light(vec3 normal) {
  const vec3 shares = normal * normal;
  return shares.x * frame.light.ambient[normal.x < 0.0 ? 1 : 0].rgb +
         shares.y * frame.light.ambient[normal.y < 0.0 ? 3 : 2].rgb +
         shares.z * frame.light.ambient[normal.z < 0.0 ? 5 : 4].rgb;
}

// Schlick's: the share of the rest that is reflected too.
float grazing_share(float cosine) { return pow(1.0 - saturate(cosine), 5.0); }

// Smith's masking for GGX, over 4 cos cos, in Hammon's approximation.
float visibility(float to_light, float to_eye, float alpha) {
  return 0.5 / max(mix(2.0 * to_light * to_eye, to_light + to_eye, alpha), 1e-4);
}
