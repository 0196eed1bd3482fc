#include "world/scene_checks.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"

namespace twinbit::detail::world {
namespace {

constexpr double kFurthest = 1e10;
constexpr float kLargest = 1e9F;

template <size_t kCount>
bool is_in_range(const std::array<float, kCount>& numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= kLargest; });
}

bool is_color(const Color& color) {
  return is_in_range(color) && std::ranges::min(color) >= 0;
}

void check_color(std::string_view subject, const Color& color) {
  if (is_color(color)) return;
  refuse("{}: the colour is ({}, {}, {}), but must be finite and not negative", subject, color[0],
         color[1], color[2]);
}

/// `what` is a plural. The list may be empty.
template <size_t kCount>
void check_for_each_vertex(std::string_view subject, const char* what,
                           const std::vector<std::array<float, kCount>>& list, size_t vertices) {
  if (!list.empty() && list.size() != vertices)
    refuse("{}: it has {} {} for {} vertices; give one for each, or none", subject, list.size(),
           what, vertices);
  const auto wrong = std::ranges::find_if_not(list, is_in_range<kCount>);
  if (wrong == list.end()) return;
  refuse("{}: of its {}, that of vertex {} is not finite, or is past {:g}", subject, what,
         wrong - list.begin(), kLargest);
}

void check_surface(std::string_view subject, const twinbit::Surface& surface, int64_t textures) {
  const size_t vertices = surface.positions.size();
  check_for_each_vertex(subject, "positions", surface.positions, vertices);
  check_for_each_vertex(subject, "normals", surface.normals, vertices);
  check_for_each_vertex(subject, "texture coordinates", surface.paint.texture_coordinates,
                        vertices);
  check_for_each_vertex(subject, "colours", surface.paint.colors, vertices);
  for (size_t index = 0; index < surface.triangles.size(); ++index) {
    const uint32_t last = std::ranges::max(surface.triangles[index]);
    if (last >= vertices)
      refuse("{}: triangle {} uses vertex {}, but there are {}", subject, index, last, vertices);
  }
  const Material& material = surface.paint.material;
  check_color(subject, material.color);
  check_within(subject, "the roughness", material.roughness, 0, 1);
  check_within(subject, "`metallic`", material.metallic, 0, 1);
  if (material.texture < -1 || material.texture >= textures)
    refuse("{}: it uses texture {}, but there are {}", subject, material.texture, textures);
}

void check_assembly(const std::string& subject, const Assembly& assembly) {
  for (size_t index = 0; index < assembly.textures.size(); ++index) {
    const auto& [name, width, height, pixels] = assembly.textures[index];
    if (width > 0 && height > 0 && pixels.size() == size_t{3} * width * height) continue;
    refuse(
        "{}: texture {} is {}x{} and has {} bytes, but needs at least one pixel, and 3 bytes for "
        "each",
        subject, index, width, height, pixels.size());
  }
  for (size_t shape = 0; shape < assembly.shapes.size(); ++shape) {
    const std::vector<twinbit::Surface>& surfaces = assembly.shapes[shape].surfaces;
    for (size_t index = 0; index < surfaces.size(); ++index) {
      check_surface(fmt::format("{}, shape {}, surface {}", subject, shape, index), surfaces[index],
                    std::ssize(assembly.textures));
    }
  }
  for (size_t index = 0; index < assembly.parts.size(); ++index) {
    const twinbit::Part& part = assembly.parts[index];
    if (part.shape < 0 || part.shape >= std::ssize(assembly.shapes))
      refuse("{}: part {} has shape {}, but there are {}", subject, index, part.shape,
             assembly.shapes.size());
    if (!std::ranges::all_of(part.matrix, is_in_range<4>))
      refuse("{}: the matrix of part {} is not finite, or is past {:g}", subject, index, kLargest);
    if (!is_color(part.tint)) check_color(fmt::format("{}, part {}", subject, index), part.tint);
  }
}

void check_crowd(const std::string& subject, const CrowdSpec& crowd) {
  for (const auto& [mesh, colors] : crowd.colors) {
    const std::vector<RigMesh>& meshes = crowd.model.rig().meshes;
    if (std::ranges::find(meshes, mesh, &RigMesh::name) == meshes.end())
      refuse("{}: there are colours for '{}', but the model has no mesh of that name", subject,
             mesh);
    if (colors.empty()) refuse("{}: the list of colours for '{}' is empty", subject, mesh);
    for (const Color& color : colors) check_color(subject, color);
  }
}

void check_camera(const CameraSpec& camera, int64_t ships) {
  constexpr const char* kSubject = "World: the camera";
  if (camera.follow && (*camera.follow < 0 || *camera.follow >= ships))
    refuse("{} follows ship {}, but there are {}", kSubject, *camera.follow, ships);
  if (camera.position) check_point(kSubject, "the position", *camera.position);
  if (camera.target) check_point(kSubject, "the target", *camera.target);
  check_within(kSubject, "the orbit", camera.orbit, -1e6, 1e6);
  check_within(kSubject, "the time", camera.time, 0, 1e8);
  axes_of({.field_of_view = camera.field_of_view, .exposure = camera.exposure});
}

void check_sun(const Sun& sun) {
  constexpr const char* kSubject = "World: the sun";
  check_within(kSubject, "the bearing", sun.bearing, -1e6, 1e6);
  check_within(kSubject, "the elevation", sun.elevation, 0, 90);
  check_within(kSubject, "the clouds", sun.clouds, 0, 1);
  check_within(kSubject, "the visibility", sun.visibility, 1e-3, 1e12);
}

}  // namespace

void check_within(std::string_view subject, const char* what, double value, double least,
                  double most) {
  if (value >= least && value <= most) return;
  refuse("{}: {} must be from {:g} to {:g}, not {}", subject, what, least, most, value);
}

void check_point(std::string_view subject, const char* what, const std::array<double, 3>& point) {
  for (const double value : point) check_within(subject, what, value, -kFurthest, kFurthest);
}

void check_scene(const Scene& scene) {
  const size_t ships = scene.ocean.ships.size();
  if (scene.ship_looks.size() > ships || scene.ship_colors.size() > ships) {
    refuse("World: there are {} looks and {} colours for {} ships", scene.ship_looks.size(),
           scene.ship_colors.size(), ships);
  }
  for (size_t index = 0; index < scene.ship_looks.size(); ++index)
    check_assembly(fmt::format("World: the look of ship {}", index), scene.ship_looks[index]);
  for (size_t index = 0; index < scene.ship_colors.size(); ++index)
    check_color(fmt::format("World: ship {}", index), scene.ship_colors[index].value_or(Color{}));
  for (size_t index = 0; index < scene.assemblies.size(); ++index)
    check_assembly(fmt::format("World: assembly {}", index), scene.assemblies[index]);
  for (size_t index = 0; index < scene.crowds.size(); ++index)
    check_crowd(fmt::format("World: crowd {}", index), scene.crowds[index]);
  check_camera(scene.camera, static_cast<int64_t>(ships));
  check_sun(scene.sun);
}

}  // namespace twinbit::detail::world
