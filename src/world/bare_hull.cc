#include "world/bare_hull.h"

#include <map>

#include "world/geometry.h"

namespace twinbit::detail::world {
namespace {

using Face = std::array<Vector, 3>;

// Faces that meet at less than 35 degrees are smooth across their edge.
constexpr double kCosineOfCrease = 0.82;
constexpr double kCosineOfDeck = 0.8;
constexpr int kWigleyBays = 48;
constexpr int kWigleyStrakes = 12;
// More faces than this at one vertex are left flat, as smoothing takes the square of their number.
constexpr size_t kMostSmoothed = 1024;

constexpr Material kBottom{.color = {0.22F, 0.03F, 0.02F}, .roughness = 0.7F};
constexpr Material kDeck{.color = {0.36F, 0.31F, 0.24F}, .roughness = 0.8F};
constexpr std::array<Color, 5> kSides{{{0.02F, 0.07F, 0.2F},
                                       {0.72F, 0.72F, 0.68F},
                                       {0.02F, 0.14F, 0.08F},
                                       {0.7F, 0.36F, 0.03F},
                                       {0.03F, 0.03F, 0.035F}}};

void add_quad(std::vector<Face>& faces, const Vector& a, const Vector& b, const Vector& c,
              const Vector& d) {
  faces.push_back({a, b, c});
  faces.push_back({a, c, d});
}

/// `side_at` gives a section's starboard side, from the keel to the deck's middle, for a station
/// from -1 at the stern to 1.
template <class SideAt>
std::vector<Face> lofted(int bays, const SideAt& side_at) {
  std::vector<Face> faces;
  for (int bay = 0; bay < bays; ++bay) {
    const std::vector<Vector> aft = side_at((2.0 * bay - bays) / bays);
    const std::vector<Vector> fore = side_at((2.0 * (bay + 1) - bays) / bays);
    for (size_t at = 0; at + 1 < aft.size(); ++at) {
      add_quad(faces, aft[at], fore[at], fore[at + 1], aft[at + 1]);
      if (bay == 0) faces.push_back({aft[0], aft[at], aft[at + 1]});
      if (bay == bays - 1) faces.push_back({fore[0], fore[at + 1], fore[at]});
    }
  }
  const auto mirrored = [](const Vector& point) { return Vector{point[0], point[1], -point[2]}; };
  for (const auto& [a, b, c] : std::vector(faces))
    faces.push_back({mirrored(a), mirrored(c), mirrored(b)});
  return faces;
}

std::vector<Face> box_faces(const Vector& half) {
  return lofted(1, [&](double station) {
    const double x = station * half[0];
    return std::vector<Vector>{
        {x, -half[1], 0}, {x, -half[1], half[2]}, {x, half[1], half[2]}, {x, half[1], 0}};
  });
}

std::vector<Face> wigley_faces(const Vector& half, double draft) {
  return lofted(kWigleyBays, [&](double station) {
    const double x = station * half[0];
    const double breadth = half[2] * (1 - station * station);
    std::vector<Vector> side;
    for (int strake = kWigleyStrakes; strake >= 0; --strake) {
      const double down = static_cast<double>(strake) / kWigleyStrakes;
      side.push_back({x, draft * (1 - down) - half[1], breadth * (1 - down * down)});
    }
    side.insert(side.end(), {{x, half[1], breadth}, {x, half[1], 0}});
    return side;
  });
}

std::vector<Face> mesh_faces(const Mesh& mesh) {
  const Array<float> positions = mesh.positions.to(Device::cpu());
  const Array<uint32_t> indices = mesh.triangles.to(Device::cpu());
  std::vector<Face> faces(indices.shape()[0]);
  for (int64_t at = 0; at < indices.count(); ++at)
    std::copy_n(&positions(indices.data()[at], 0), 3, faces[at / 3][at % 3].begin());
  return faces;
}

struct Corner {
  Vector position, normal;

  auto operator<=>(const Corner&) const = default;
};

Vector area_of(const Face& face) {
  return cross(face[1] - face[0], face[2] - face[0]);
}

/// The normals of the faces at each point, each as long as the face's angle there.
using Fans = std::map<Vector, std::vector<Vector>>;

Fans fans_of(const std::vector<Face>& faces) {
  Fans fans;
  for (const Face& face : faces) {
    const Vector area = area_of(face);
    for (int at = 0; at < 3; ++at) {
      const double along = dot(face[(at + 1) % 3] - face[at], face[(at + 2) % 3] - face[at]);
      fans[face[at]].push_back(unit(area) * portable::atan2_turns(length(area), along));
    }
  }
  return fans;
}

Vector smoothed(const Vector& own, const std::vector<Vector>& fan) {
  if (fan.size() > kMostSmoothed) return own;
  Vector sum{};
  for (const Vector& other : fan) {
    if (dot(own, other) > kCosineOfCrease * length(other)) sum = sum + other;
  }
  return length(sum) > 0 ? unit(sum) : own;
}

/// The piece of a face that is past `level` in a direction.
std::vector<Corner> clipped(const std::array<Corner, 3>& face, const Vector& direction,
                            double level) {
  std::vector<Corner> piece;
  for (int at = 0; at < 3; ++at) {
    if (dot(face[at].position, direction) >= level) piece.push_back(face[at]);
    // In one order, so that both faces at an edge cut it at the very same point.
    const auto& [from, to] = std::minmax(face[at], face[(at + 1) % 3]);
    const double first = dot(from.position, direction) - level;
    const double last = dot(to.position, direction) - level;
    if (first * last >= 0) continue;
    const double share = first / (first - last);
    piece.push_back({from.position + (to.position - from.position) * share,
                     unit(from.normal + (to.normal - from.normal) * share)});
  }
  return piece;
}

class Plating {
 public:
  explicit Plating(const Material& material) { surface_.paint.material = material; }

  void add(std::span<const Corner> polygon) {
    for (size_t at = 2; at < polygon.size(); ++at)
      surface_.triangles.push_back(
          {index_of(polygon[0]), index_of(polygon[at - 1]), index_of(polygon[at])});
  }

  void move_into(PartShape& shape, bool is_double_sided) {
    surface_.paint.material.is_double_sided = is_double_sided;
    if (!surface_.triangles.empty()) shape.surfaces.push_back(std::move(surface_));
  }

 private:
  uint32_t index_of(const Corner& corner) {
    const auto floats = [](const Vector& a) {
      return std::array{static_cast<float>(a[0]), static_cast<float>(a[1]),
                        static_cast<float>(a[2])};
    };
    const auto [found, is_new] =
        indices_.try_emplace(corner, static_cast<uint32_t>(indices_.size()));
    if (is_new) {
      surface_.positions.push_back(floats(corner.position));
      surface_.normals.push_back(floats(corner.normal));
    }
    return found->second;
  }

  twinbit::Surface surface_;
  std::map<Corner, uint32_t> indices_;
};

}  // namespace

Assembly bare_hull(const ShipSpec& spec, const Fleet& fleet, int ship, std::optional<Color> color) {
  const ShipSummary& summary = fleet.summary(ship);
  const bool is_mesh = spec.hull == HullKind::mesh;
  std::vector<Face> faces = is_mesh ? mesh_faces(spec.mesh)
                            : spec.hull == HullKind::box
                                ? box_faces(summary.size * 0.5)
                                : wigley_faces(summary.size * 0.5, summary.draft);
  std::erase_if(faces, [](const Face& face) { return length(area_of(face)) == 0; });

  const int up_axis = static_cast<int>(is_mesh ? spec.up : ModelAxis::plus_y);
  Vector up{};
  up[up_axis / 2] = up_axis % 2 == 0 ? 1 : -1;
  const Fans fans = fans_of(faces);
  double keel = kInfinity;
  for (const auto& [point, fan] : fans) keel = std::min(keel, dot(point, up));
  // The bottom's paint shows a little above the water.
  const double painted =
      summary.draft + 0.12 * std::min(summary.draft, summary.size[1] - summary.draft);
  const double line = keel + painted / length(affine_of(fleet.model_matrix(ship)).axes[0]);

  Plating bottom(kBottom);
  Plating sides({.color = color.value_or(kSides[ship % kSides.size()]), .roughness = 0.4F});
  Plating deck(kDeck);
  for (const Face& face : faces) {
    const Vector normal = unit(area_of(face));
    std::array<Corner, 3> corners;
    for (int at = 0; at < 3; ++at) corners[at] = {face[at], smoothed(normal, fans.at(face[at]))};
    if (dot(normal, up) > kCosineOfDeck) {
      deck.add(corners);
    } else {
      sides.add(clipped(corners, up, line));
      bottom.add(clipped(corners, up * -1, -line));
    }
  }
  PartShape shape{.name = "hull"};
  // A model may be open, or wound either way.
  for (Plating* plating : {&sides, &bottom, &deck}) plating->move_into(shape, is_mesh);
  return {.shapes = {std::move(shape)}, .parts = {{.name = "hull"}}};
}

}  // namespace twinbit::detail::world
