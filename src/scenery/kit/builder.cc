#include "scenery/kit/builder.h"

#include <algorithm>
#include <utility>

namespace twinbit::detail::scenic {
namespace {

/// Twice the area, along the normal.
Vector area_of(const Points& corners) {
  Vector area;
  for (size_t i = 2; i < corners.size(); ++i) {
    area = area + cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  }
  return area;
}

Points circle(const Frame& frame, Ring ring, int sides) {
  Points points;
  for (int i = 0; i < sides; ++i) {
    points.push_back(frame(heading(-360 * (i + 0.5) / sides) * ring.radius + up(ring.y)));
  }
  return points;
}

Points reversed(const Points& points) {
  return {points.rbegin(), points.rend()};
}

Vector vector_of(const std::array<float, 3>& a) {
  return {a[0], a[1], a[2]};
}

}  // namespace

Builder& Builder::paint(Color color, Finish finish) {
  color_ = color;
  finish_ = finish;
  return *this;
}

Builder& Builder::within(const Frame& frame, FunctionRef<void()> model) {
  const Frame outer = std::exchange(frame_, frame_ * frame);
  model();
  frame_ = outer;
  return *this;
}

Builder& Builder::both_sides(FunctionRef<void()> model) {
  const auto paints = std::pair(color_, finish_);
  model();
  return paint(paints.first, paints.second).within({.z = {0, 0, -1}}, model);
}

void Builder::add_vertex(Surface& surface, Vector position, Vector normal, Vector facing) const {
  surface.positions.push_back(floats(position));
  surface.normals.push_back(floats(length(normal) > 0 ? unit(normal) : up(1)));
  surface.paint.colors.push_back(color_);
  if (const double tile = tile_of(finish_); tile > 0) {
    const Vector right = cross(up(1), facing);
    const bool is_level = length(right) <= 0.2 * length(facing);
    const double u = is_level ? position.x : dot(position, unit(right));
    const double v = is_level ? position.z : dot(position, unit(cross(right, facing)));
    surface.paint.texture_coordinates.push_back(
        {static_cast<float>(u / tile), static_cast<float>(v / tile)});
  }
}

void Builder::add_triangle(Surface& surface, size_t a, size_t b, size_t c) const {
  const auto point = [&](size_t i) { return vector_of(surface.positions[i]); };
  // As at the tip of a cone.
  if (length(cross(point(b) - point(a), point(c) - point(a))) < 1e-9) return;
  if (frame_.mirrors()) std::swap(b, c);
  surface.triangles.push_back(
      {static_cast<uint32_t>(a), static_cast<uint32_t>(b), static_cast<uint32_t>(c)});
}

Builder& Builder::polygon(const Points& corners) {
  Points placed = corners;
  for (Vector& corner : placed) corner = frame_(corner);
  const Vector normal = area_of(placed) * (frame_.mirrors() ? -1 : 1);
  if (length(normal) < 1e-9) return *this;
  Surface& surface = surfaces_[finish_];
  const size_t first = surface.positions.size();
  for (const Vector& corner : placed) add_vertex(surface, corner, normal, normal);
  for (size_t i = 2; i < placed.size(); ++i) add_triangle(surface, first, first + i - 1, first + i);
  return *this;
}

Builder& Builder::sheet(const std::vector<Points>& rows, bool wraps) {
  const size_t width = rows[0].size();
  Points points;
  for (const Points& row : rows) {
    for (const Vector& point : row) points.push_back(frame_(point));
  }
  std::vector<std::array<size_t, 4>> quads;
  Points normals(points.size());
  Vector facing;
  for (size_t a = 0; a + width < points.size(); ++a) {
    const size_t b = a - a % width + (a + 1) % width;
    if (b < a && !wraps) continue;
    quads.push_back({a, b, b + width, a + width});
    const Vector area = cross(points[b + width] - points[a], points[a + width] - points[b]) *
                        (frame_.mirrors() ? -1 : 1);
    for (const size_t corner : quads.back()) normals[corner] = normals[corner] + area;
    facing = facing + area;
  }
  if (wraps) facing = {0, 1, 1};

  Surface& surface = surfaces_[finish_];
  const size_t first = surface.positions.size();
  for (size_t i = 0; i < points.size(); ++i) add_vertex(surface, points[i], normals[i], facing);
  for (const auto& [a, b, c, d] : quads) {
    add_triangle(surface, first + a, first + b, first + c);
    add_triangle(surface, first + a, first + c, first + d);
  }
  return *this;
}

Builder& Builder::prism(Points base, Points top) {
  if (dot(area_of(base), top[0] - base[0]) < 0) {
    std::ranges::reverse(base);
    std::ranges::reverse(top);
  }
  for (size_t a = 0; a < base.size(); ++a) {
    const size_t b = (a + 1) % base.size();
    polygon({base[a], base[b], top[b], top[a]});
  }
  return polygon(top).polygon(reversed(base));
}

Builder& Builder::extrude(const Points& outline, Vector by) {
  Points top = outline;
  for (Vector& corner : top) corner = corner + by;
  return prism(outline, top);
}

Builder& Builder::box(const Frame& frame) {
  const Vector corner = frame({-0.5, -0.5, -0.5});
  return extrude({corner, corner + frame.x, corner + frame.x + frame.z, corner + frame.z}, frame.y);
}

Builder& Builder::beam(Vector from, Vector to, double width, double depth) {
  return box(spanning(from, to, width, depth > 0 ? depth : width));
}

Builder& Builder::lathe(const Frame& frame, const std::vector<Ring>& rings, int sides) {
  std::vector<Points> rows;
  rows.reserve(rings.size());
  for (const Ring& ring : rings) rows.push_back(circle(frame, ring, sides));
  return sheet(rows, true).polygon(rows.back()).polygon(reversed(rows.front()));
}

Builder& Builder::tube(Vector from, Vector to, double radius, int sides) {
  return lathe(spanning(from, to, 1, 1), {{radius, -0.5}, {radius, 0.5}}, sides);
}

Builder& Builder::wire(Vector from, Vector to, double radius) {
  const Frame frame = spanning(from, to, 1, 1);
  return sheet({circle(frame, {radius, -0.5}, 3), circle(frame, {radius, 0.5}, 3)}, true);
}

Builder& Builder::ball(const Frame& frame, int sides) {
  const int bands = sides / 2;
  std::vector<Ring> rings;
  for (int i = 0; i <= bands; ++i) {
    const Vector way = heading(180. * i / bands);
    rings.push_back({way.z / 2, -way.x / 2});
  }
  return lathe(frame, rings, sides);
}

void Builder::recolor(FunctionRef<Color(Vector, Vector)> color_at) {
  for (auto& [finish, surface] : surfaces_) {
    for (size_t i = 0; i < surface.positions.size(); ++i) {
      surface.paint.colors[i] =
          color_at(vector_of(surface.positions[i]), vector_of(surface.normals[i]));
    }
  }
}

int Layout::add_shape(std::string name, const Builder& builder) {
  PartShape shape{std::move(name)};
  for (const auto& [finish, surface] : builder.surfaces()) {
    Material& material = shape.surfaces.emplace_back(surface).paint.material;
    material = material_of(finish);
    if (tile_of(finish) == 0) continue;
    const auto [entry, is_new] = textures_.emplace(finish, static_cast<int>(textures_.size()));
    if (is_new) assembly_.textures.push_back(texture_of(finish));
    material.texture = entry->second;
  }
  assembly_.shapes.push_back(std::move(shape));
  return static_cast<int>(assembly_.shapes.size()) - 1;
}

void Layout::place(int shape, const Frame& frame, Color tint, std::string name) {
  const auto x = floats(frame.x), y = floats(frame.y), z = floats(frame.z);
  const auto origin = floats(frame.origin);
  Matrix3x4 matrix;
  for (size_t row = 0; row < 3; ++row) matrix[row] = {x[row], y[row], z[row], origin[row]};
  assembly_.parts.push_back({std::move(name), shape, matrix, tint});
}

void Layout::add_part(const std::string& name, const Builder& builder, const Frame& frame) {
  place(add_shape(name, builder), frame, {1, 1, 1}, name);
}

}  // namespace twinbit::detail::scenic
