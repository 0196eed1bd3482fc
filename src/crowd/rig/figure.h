// What the parts of `walking_figure` share. The figure's left is +x. At rest its arms hang down and
// no joint is rotated, so each joint's axes are the world's.
#pragma once

#include <cmath>

#include "core/portable_math.h"
#include "core/vector3.h"
#include "twinbit/rig.h"

namespace twinbit::detail::figure {

using namespace vector3;

struct Side {
  const char* name;
  double sign;  ///< Of x.

  /// Of a point that is given for the left.
  Vector place(Vector left) const { return {sign * left.x, left.y, left.z}; }
  std::string joint(std::string_view part) const { return name + std::string(part); }
};
inline constexpr Side kLeft{"Left", 1};
inline constexpr Side kRight{"Right", -1};

// The left leg at rest, in metres.
inline constexpr Vector kPelvis{0, 0.98, 0};
inline constexpr Vector kHip{0.088, 0.93, 0};
inline constexpr Vector kKnee{0.088, 0.50, 0};
inline constexpr Vector kAnkle{0.088, 0.08, 0};
inline constexpr Vector kHeel{0.088, 0, -0.06};
inline constexpr Vector kBall{0.088, 0.012, 0.125};
inline constexpr Vector kToeTip{0.088, 0, 0.2};

/// Of three joints, "Index1" to "Index3" and so on, each `bone` from the last.
struct Finger {
  const char* name;
  Vector knuckle;
  Vector bone;
};
inline constexpr std::array<Finger, 5> kFingers{{
    {"Thumb", {0.218, 0.875, 0.022}, {-0.004, -0.022, 0.016}},
    {"Index", {0.225, 0.815, 0.028}, {0, -0.026, 0.001}},
    {"Middle", {0.225, 0.812, 0.009}, {0, -0.028, 0}},
    {"Ring", {0.225, 0.814, -0.010}, {0, -0.026, 0}},
    {"Little", {0.225, 0.820, -0.028}, {0, -0.021, -0.001}},
}};

/// Of a rig that has the figure's nodes.
std::vector<RigMesh> make_meshes(const Rig& rig);
std::vector<Clip> make_clips(const Rig& rig);

}  // namespace twinbit::detail::figure
