// The walking figure's meshes. Each part is a loft: a closed surface through a row of ellipses.
#include <algorithm>

#include "crowd/rig/figure.h"

namespace twinbit::detail::figure {
namespace {

/// An ellipse, whose vertices follow `joint` and, by `share`, `other`. A joint's name that starts
/// with a dot is of the loft's side.
struct Section {
  Vector centre;
  double half_width;  ///< Along x.
  double half_depth;  ///< Along the loft's `depth`.
  std::string joint;
  std::string other = {};
  double share = 0.5;
};

constexpr Vector kLevel{0, 0, 1};
constexpr Vector kUpright{0, 1, 0};
constexpr Material kHair{{0.07f, 0.035f, 0.015f}, 0.55f};

class Lofter {
 public:
  Lofter(const Rig& rig, std::string name, const Material& material) : rig_(rig) {
    mesh_.paint.material = material;
    mesh_.name = std::move(name);
    mesh_.skin = 0;
    mesh_.influences = 2;
  }

  void add(uint32_t corners, Vector depth, const std::vector<Section>& sections,
           const Side& side = kLeft) {
    const auto first = static_cast<uint32_t>(points_.size());
    for (const Section& section : sections) {
      for (uint32_t corner = 0; corner < corners; ++corner) {
        const double turns = (corner + 0.5) / corners;
        const Vector across{section.half_width * portable::sin_turns(turns), 0, 0};
        const Vector along = depth * (section.half_depth * portable::cos_turns(turns));
        add_vertex(section.centre + across + along, section, side);
      }
    }
    const auto cap = static_cast<uint32_t>(points_.size());
    add_vertex(sections.front().centre, sections.front(), side);
    add_vertex(sections.back().centre, sections.back(), side);

    const Vector course = sections.back().centre - sections.front().centre;
    const bool inside_out = side.sign * dot(cross(depth, {1, 0, 0}), course) < 0;
    const auto add_triangle = [&](uint32_t a, uint32_t b, uint32_t c) {
      mesh_.triangles.push_back(inside_out ? std::array{a, c, b} : std::array{a, b, c});
    };
    for (uint32_t a = 0; a < corners; ++a) {
      const uint32_t b = (a + 1) % corners;
      add_triangle(cap, first + b, first + a);
      for (uint32_t row = first; row + corners < cap; row += corners) {
        add_triangle(row + a, row + b, row + corners + b);
        add_triangle(row + a, row + corners + b, row + corners + a);
      }
      add_triangle(cap + 1, cap - corners + a, cap - corners + b);
    }
  }

  void add_pair(uint32_t corners, Vector depth, const std::vector<Section>& left) {
    for (const Side& side : {kLeft, kRight}) add(corners, depth, left, side);
  }

  RigMesh finish() && {
    std::vector<Vector> normals(points_.size());
    for (const auto& [a, b, c] : mesh_.triangles) {
      const Vector area = cross(points_[b] - points_[a], points_[c] - points_[a]);
      for (const uint32_t corner : {a, b, c}) normals[corner] = normals[corner] + area;
    }
    for (const Vector& point : points_) mesh_.positions.push_back(floats(point));
    for (const Vector& normal : normals) mesh_.normals.push_back(floats(unit(normal)));
    return std::move(mesh_);
  }

 private:
  void add_vertex(Vector point, const Section& section, const Side& side) {
    points_.push_back(side.place(point));
    const auto follow = [&](const std::string& name, double weight) {
      mesh_.joints.push_back(find_node(rig_, name[0] == '.' ? side.joint(name.substr(1)) : name));
      mesh_.weights.push_back(static_cast<float>(weight));
    };
    const bool blends = !section.other.empty();
    follow(section.joint, blends ? 1 - section.share : 1);
    follow(blends ? section.other : section.joint, blends ? section.share : 0);
  }

  const Rig& rig_;
  RigMesh mesh_;
  std::vector<Vector> points_;
};

/// A small rounded lump on the head.
std::vector<Section> lump(Vector centre, Vector radii) {
  std::vector<Section> sections;
  for (const auto& [rise, girth] : {std::pair{-1., 0.5}, {0., 1.}, {1., 0.5}}) {
    sections.push_back(
        {centre + Vector{0, rise * radii.y, 0}, girth * radii.x, girth * radii.z, "Head"});
  }
  return sections;
}

RigMesh skin(const Rig& rig) {
  Lofter mesh(rig, "skin", {{0.66f, 0.37f, 0.22f}, 0.6f});
  mesh.add(14, kLevel,
           {{{0, 1.528, 0.045}, 0.030, 0.030, "Head", "Jaw"},
            {{0, 1.550, 0.028}, 0.062, 0.068, "Head", "Jaw"},
            {{0, 1.590, 0.015}, 0.084, 0.092, "Head"},
            {{0, 1.640, 0.008}, 0.093, 0.102, "Head"},
            {{0, 1.690, 0.005}, 0.094, 0.104, "Head"},
            {{0, 1.735, 0.003}, 0.082, 0.092, "Head"},
            {{0, 1.770, 0}, 0.050, 0.058, "Head"}});
  mesh.add(8, kLevel,
           {{{0, 1.45, -0.005}, 0.054, 0.052, "Chest"},
            {{0, 1.51, 0}, 0.044, 0.046, "Neck"},
            {{0, 1.58, 0}, 0.046, 0.048, "Head"}});
  mesh.add(6, kLevel, lump({0, 1.628, 0.108}, {0.015, 0.015, 0.018}));
  mesh.add_pair(5, kLevel, lump({0.094, 1.64, 0.005}, {0.011, 0.022, 0.016}));
  mesh.add_pair(8, kLevel,
                {{{0.205, 1.29, 0}, 0.043, 0.046, ".ArmTwist"},
                 {{0.214, 1.19, 0}, 0.039, 0.041, ".ArmTwist", ".Forearm", 0.1},
                 {{0.218, 1.15, 0}, 0.037, 0.041, ".ArmTwist", ".Forearm"},
                 {{0.220, 1.09, 0}, 0.040, 0.042, ".Forearm"},
                 {{0.223, 1.00, 0}, 0.031, 0.035, ".ForearmTwist"},
                 {{0.225, 0.905, 0}, 0.021, 0.027, ".ForearmTwist", ".Hand"},
                 {{0.225, 0.86, 0}, 0.021, 0.043, ".Hand", ".Palm"},
                 {{0.225, 0.812, 0}, 0.015, 0.042, ".Palm"}});
  for (const Finger& finger : kFingers) {
    const std::string name = std::string(".") + finger.name;
    mesh.add_pair(4, kLevel,
                  {{finger.knuckle - finger.bone * 0.3, 0.016, 0.015, name + "1"},
                   {finger.knuckle + finger.bone * 1.5, 0.014, 0.014, name + "2"},
                   {finger.knuckle + finger.bone * 3, 0.010, 0.010, name + "3"}});
  }
  return std::move(mesh).finish();
}

RigMesh shirt(const Rig& rig) {
  Lofter mesh(rig, "shirt", {{0.08f, 0.24f, 0.55f}, 0.9f});
  mesh.add(14, kLevel,
           {{{0, 0.965, 0}, 0.172, 0.120, "Hips"},
            {{0, 0.980, 0}, 0.173, 0.121, "Hips"},
            {{0, 1.07, 0.002}, 0.158, 0.110, "Spine1"},
            {{0, 1.15, 0.006}, 0.152, 0.106, "Spine2", "Spine3", 0.3},
            {{0, 1.25, 0.010}, 0.163, 0.116, "Spine3", "Spine4"},
            {{0, 1.34, 0.008}, 0.174, 0.117, "Spine4", "Chest", 0.8},
            {{0, 1.41, 0}, 0.186, 0.096, "Chest"},
            {{0, 1.452, -0.004}, 0.160, 0.074, "Chest"},
            {{0, 1.495, -0.005}, 0.062, 0.054, "Chest"}});
  mesh.add_pair(10, kLevel,
                {{{0.150, 1.452, -0.002}, 0.030, 0.036, ".Shoulder", ".Arm"},
                 {{0.172, 1.432, 0}, 0.052, 0.056, ".Shoulder", ".Arm", 0.8},
                 {{0.189, 1.385, 0}, 0.057, 0.062, ".Arm"},
                 {{0.206, 1.27, 0}, 0.052, 0.057, ".Arm", ".ArmTwist"},
                 {{0.207, 1.258, 0}, 0.050, 0.055, ".Arm", ".ArmTwist"}});
  return std::move(mesh).finish();
}

RigMesh trousers(const Rig& rig) {
  Lofter mesh(rig, "trousers", {{0.04f, 0.05f, 0.09f}, 0.9f});
  mesh.add(12, kLevel,
           {{{0, 0.835, -0.004}, 0.060, 0.055, "Hips"},
            {{0, 0.875, -0.008}, 0.140, 0.098, "Hips"},
            {{0, 0.93, -0.006}, 0.164, 0.110, "Hips"},
            {{0, 1.00, 0}, 0.154, 0.104, "Hips"}});
  mesh.add_pair(10, kLevel,
                {{{0.078, 0.97, 0}, 0.075, 0.085, "Hips", ".Thigh", 0.2},
                 {{0.084, 0.89, -0.002}, 0.086, 0.098, "Hips", ".Thigh", 0.7},
                 {{0.088, 0.77, 0.003}, 0.083, 0.092, ".Thigh"},
                 {{0.088, 0.57, 0.003}, 0.064, 0.069, ".Thigh"},
                 {{0.088, 0.50, 0.002}, 0.059, 0.068, ".Thigh", ".Shin"},
                 {{0.088, 0.43, -0.004}, 0.058, 0.063, ".Shin"},
                 {{0.088, 0.33, -0.008}, 0.057, 0.063, ".Shin"},
                 {{0.088, 0.11, 0}, 0.044, 0.048, ".Shin"},
                 {{0.088, 0.085, 0}, 0.043, 0.047, ".Shin", ".Foot"}});
  return std::move(mesh).finish();
}

RigMesh shoes(const Rig& rig) {
  constexpr uint32_t kCorners = 8;
  // With this, a section's two lowest corners are on the ground.
  const auto on_ground = [](double z, double half_width, double height, std::string joint,
                            std::string other = {}) {
    return Section{{kAnkle.x, height / 2, z},
                   half_width,
                   height / 2 / portable::cos_turns(0.5 / kCorners),
                   std::move(joint),
                   std::move(other)};
  };
  Lofter mesh(rig, "shoes", {{0.05f, 0.03f, 0.02f}, 0.5f});
  mesh.add_pair(
      kCorners, kUpright,
      {on_ground(kHeel.z, 0.030, 0.075, ".Foot"), on_ground(-0.035, 0.047, 0.11, ".Foot"),
       on_ground(0.035, 0.050, 0.11, ".Foot"), on_ground(kBall.z, 0.055, 0.066, ".Foot", ".Toes"),
       on_ground(0.175, 0.047, 0.054, ".Toes"), on_ground(kToeTip.z, 0.026, 0.032, ".Toes")});
  return std::move(mesh).finish();
}

RigMesh hair(const Rig& rig) {
  Lofter mesh(rig, "hair", kHair);
  mesh.add(14, unit({0, 0.55, 1}),  // From the nape up to the brow.
           {{{0, 1.650, 0.004}, 0.090, 0.108, "Head"},
            {{0, 1.668, -0.002}, 0.102, 0.125, "Head"},
            {{0, 1.710, -0.010}, 0.105, 0.124, "Head"},
            {{0, 1.748, -0.022}, 0.088, 0.100, "Head"},
            {{0, 1.772, -0.034}, 0.056, 0.060, "Head"},
            {{0, 1.781, -0.042}, 0.020, 0.022, "Head"}});
  return std::move(mesh).finish();
}

RigMesh ponytail(const Rig& rig) {
  Lofter mesh(rig, "ponytail", kHair);
  mesh.add(7, kLevel,
           {{{0, 1.738, -0.104}, 0.018, 0.028, "Head"},
            {{0, 1.705, -0.134}, 0.031, 0.042, "Ponytail1"},
            {{0, 1.64, -0.163}, 0.036, 0.035, "Ponytail1", "Ponytail2", 0.3},
            {{0, 1.57, -0.160}, 0.025, 0.024, "Ponytail2"},
            {{0, 1.51, -0.150}, 0.006, 0.006, "Ponytail2"}});
  return std::move(mesh).finish();
}

RigMesh eyes(const Rig& rig) {
  Lofter mesh(rig, "eyes", {{0.01f, 0.01f, 0.01f}, 0.2f});
  mesh.add_pair(6, kLevel, lump({0.036, 1.66, 0.100}, {0.010, 0.011, 0.007}));
  return std::move(mesh).finish();
}

}  // namespace

std::vector<RigMesh> make_meshes(const Rig& rig) {
  return {skin(rig), shirt(rig), trousers(rig), shoes(rig), hair(rig), ponytail(rig), eyes(rig)};
}

}  // namespace twinbit::detail::figure
