// Finds the water's surface under each pixel, and the solid that it mirrors.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "render/shaders/water_pixels.glsl"
#include "render/shaders/water_surface.glsl"

const int kMirrorSteps = 40;

// Walks the mirrored ray over the picture. The light is times the last part, which is how much to
// believe it.
vec4 mirrored_solid(ivec2 pixel, vec3 position, vec3 direction) {
  const vec4 from = frame.views[0].to_clip * vec4(position, 1);
  const vec4 way = frame.views[0].to_clip * vec4(direction, 0);
  const vec4 to = from + way * (way.w < 0.0 ? min(0.9 * from.w / -way.w, 5e3) : 5e3);
  // A point of the picture and the inverse of its depth, which both change evenly.
  const vec3 start = vec3((from.xy / from.w * 0.5 + 0.5) * vec2(frame.size), 1.0 / from.w);
  vec3 span = vec3((to.xy / to.w * 0.5 + 0.5) * vec2(frame.size), 1.0 / to.w) - start;
  span *= min(1.0, float(frame.size.y) / (length(span.xy) + 1e-3));

  float last_depth = from.w;
  for (int step = 0; step < kMirrorSteps; ++step) {
    const vec3 at = start + span * square((float(step) + 0.5 + dither_at(pixel)) / (kMirrorSteps + 0.5));
    if (!is_in_picture(ivec2(floor(at.xy)))) break;
    const int index = index_of(ivec2(at.xy));
    const float solid = unpackHalf2x16(Words(frame.depths).at[index]).x * kDepthUnit;
    const float depth = 1.0 / at.z;
    // A solid is taken to be thick, but nothing nearer than the water itself is mirrored.
    if (solid > 0.0 && solid < max(depth, last_depth) &&
        solid > max(0.85 * min(depth, last_depth), 0.98 * min(from.w, depth))) {
      const vec2 margins = min(at.xy, vec2(frame.size) - at.xy) / float(frame.size.y);
      return vec4(min(unpack_halves(Pairs(frame.solids).at[index]).rgb, 4.0), 1) * saturate(30.0 * margins.y);
    }
    last_depth = depth;
  }
  return vec4(0);
}

// A low eye sees more of the slopes that face it, and none of those that turn far away.
vec3 seen_normal(WaterSurface surface, vec3 to_eye) {
  const vec3 normal = normalize(vec3(-surface.slope.x, 1, -surface.slope.y));
  const float facing = dot(normal, to_eye);
  const float seen = 0.5 * (facing + sqrt(square(facing) + 3.0 * surface.painted_variance));
  return normalize(normal + to_eye * (seen - facing));
}

void main() {
  const ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (!is_in_picture(pixel)) return;
  const int index = findLSB(wet_samples(pixel));
  if (index < 0) {
    Pairs(frame.mirrors).at[index_of(pixel)] = pack_halves(vec4(-1));
    return;
  }
  const vec3 position = ray_at(sample_point(pixel, index)) * depth_at(pixel, index);
  const float far = length(position);
  const vec3 to_eye = -position / far;
  const float width = frame.views[0].pixel_slope * far;
  const vec2 stride = 0.5 * width / max(abs(to_eye.y), 0.004) * normalize(to_eye.xz + 1e-6);
  const vec2 shift = unpackHalf2x16(packUnorm4x8(texelFetch(first_samples, pixel, index)));
  const WaterSurface surface = water_surface(position.xz - shift, width, stride);

  const vec3 normal = seen_normal(surface, to_eye);
  const float spread = sqrt(surface.variance);
  Pairs(frame.radiance).at[index_of(pixel)] =
      packed(WaterPixel(normal, spread, surface.foam, surface.stirred));

  // Neighbours try different ones of the slopes that are too small to see.
  vec3 mirrored = reflect(-to_eye, normal);
  mirrored.y = abs(mirrored.y + 1.5 * spread * (dither_at(pixel.yx) - 0.5));
  Pairs(frame.mirrors).at[index_of(pixel)] = pack_halves(mirrored_solid(pixel, position, mirrored));
}
