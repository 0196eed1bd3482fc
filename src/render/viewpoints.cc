#include "render/viewpoints.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

namespace twinbit::detail::render {
namespace {

// Every texture that is laid over the sea repeats within this many metres.
constexpr double kWrap = 65536;
constexpr double kLeastShadowReach = 1400;
// In pixels, and in a shadow's texels.
constexpr float kTolerance = 0.6f;
constexpr float kShadowTolerance = 1.f;

void set_matrix(Viewpoint& view, const std::array<vec4, 4>& rows) {
  view.to_clip = glm::transpose(mat4(rows[0], rows[1], rows[2], rows[3]));
  for (int side = 0; side < 4; ++side) {
    const vec4 plane = rows[3] + rows[side / 2] * (side % 2 == 0 ? 1.f : -1.f);
    view.sides[side] = plane / glm::length(vec3(plane));
  }
}

/// A square about a sphere, which moves by whole texels so that shadows' edges do not crawl.
Viewpoint cascade_about(dvec3 middle, double radius, dvec3 eye, const FrameRecord& frame) {
  const dvec3 to_sun = frame.light.to_sun;
  const dvec3 right =
      glm::normalize(glm::cross(to_sun.y < 0.99 ? dvec3(0, 1, 0) : dvec3(0, 0, -1), to_sun));
  const double texel = 2 * radius / frame.shadow_texels;
  const auto row_along = [&](dvec3 axis) {
    const double snapped = std::round(glm::dot(axis, eye + middle) / texel) * texel;
    return vec4(axis / radius, (glm::dot(axis, eye) - snapped) / radius);
  };
  const dvec3 deep = to_sun / (2 * kCascadeDepth * radius);
  Viewpoint view{.pixel = float(texel), .half_width = float(radius), .tolerance = kShadowTolerance};
  set_matrix(view, {row_along(right), row_along(glm::cross(right, to_sun)),
                    vec4(deep, 0.5 - glm::dot(deep, middle)), vec4(0, 0, 0, 1)});
  return view;
}

// The nearest things that are seen are about as far off as the eye is high.
void describe_cascades(dvec3 eye, FrameRecord& frame) {
  const double height = std::exp2(std::round(3 * std::log2(std::max(std::abs(eye.y), 4.))) / 3);
  const double first = 3.5 * height;
  const double last = std::max(kLeastShadowReach, 8 * first);
  const double spread = glm::dot(frame.right, frame.right) + glm::dot(frame.down, frame.down);
  double near = 0;
  for (int cascade = 0; cascade < kCascades; ++cascade) {
    const double far = first * std::pow(last / first, cascade / (kCascades - 1.));
    const double middle = std::min(far, (near + far) / 2 * (1 + spread));
    const double radius = std::sqrt((far - middle) * (far - middle) + far * far * spread);
    // Rounded, so that it stays the same as the camera turns.
    const double steady = std::exp2(std::ceil(16 * std::log2(radius)) / 16);
    frame.views[1 + cascade] = cascade_about(dvec3(frame.forward) * middle, steady, eye, frame);
    near = far;
  }
}

}  // namespace

void describe_views(const Camera& camera, FrameRecord& frame) {
  const CameraAxes axes = axes_of(camera);
  const dvec3 eye = vector_of(camera.position);
  const double half_height = std::tan(glm::radians(camera.field_of_view) / 2);
  const double half_width = half_height * frame.size.x / frame.size.y;
  frame.eye = {std::remainder(eye.x, kWrap), eye.y, std::remainder(eye.z, kWrap)};
  frame.forward = vector_of(axes.forward);
  frame.right = vector_of(axes.right) * half_width;
  frame.down = vector_of(axes.up) * -half_height;
  frame.exposure = float(std::exp2(camera.exposure));

  // Depth is the near plane over the distance, which floats hold well out to the horizon.
  Viewpoint& view = frame.views[0];
  view = {.pixel_slope = float(2 * half_height / frame.size.y), .tolerance = kTolerance};
  set_matrix(view, {vec4(vector_of(axes.right) / half_width, 0),
                    vec4(vector_of(axes.up) / -half_height, 0), vec4(0, 0, 0, kNearPlane),
                    vec4(frame.forward, 0)});
  describe_cascades(eye, frame);
}

bool may_see(const Viewpoint& view, vec3 least, vec3 most) {
  for (const vec4& side : view.sides) {
    const vec3 deepest = glm::mix(least, most, glm::greaterThan(vec3(side), vec3(0)));
    if (glm::dot(side, vec4(deepest, 1)) < 0) return false;
  }
  return true;
}

}  // namespace twinbit::detail::render
