#version 460

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

const vec3 kDeep = vec3(0.004, 0.035, 0.06);
const vec3 kHorizon = vec3(0.55, 0.68, 0.85);
const vec3 kZenith = vec3(0.12, 0.3, 0.7);
const vec3 kToSun = normalize(vec3(0.25, 0.4, -1));

void main() {
  const vec3 ray = normalize(from_eye);
  const vec3 up = normalize(normal);
  const vec3 mirrored = reflect(ray, up);
  const vec3 sky = mix(kHorizon, kZenith, sqrt(abs(mirrored.y))) +
                   vec3(7, 6, 4.5) * pow(max(dot(mirrored, kToSun), 0), 900);
  const float fresnel = 0.02 + 0.98 * pow(1 - clamp(dot(-ray, up), 0, 1), 5);
  color = vec4(mix(kDeep, sky, fresnel), 1);
}
