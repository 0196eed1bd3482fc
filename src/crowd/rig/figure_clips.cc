// The walking figure's clips. Feet are placed on the ground first, and the legs are bent to reach
// them, so that a planted foot stays where it is. Angles are in degrees, and phases in cycles.
#include <algorithm>
#include <map>

#include "core/random.h"
#include "crowd/rig/figure.h"

namespace twinbit::detail::figure {
namespace {

using portable::cos_turns;
using portable::sin_turns;

struct Rotation {
  Vector axis;
  double w = 1;

  Rotation operator*(const Rotation& b) const {
    return {b.axis * w + axis * b.w + cross(axis, b.axis), w * b.w - dot(axis, b.axis)};
  }
  Vector operator*(Vector v) const { return v + cross(axis, cross(axis, v) + v * w) * 2; }
  Rotation inverse() const { return {axis * -1, w}; }
};

Rotation about(Vector axis, double degrees) {
  return {axis * sin_turns(degrees / 720), cos_turns(degrees / 720)};
}
/// Leans what is above the joint forward, and swings what hangs from it back.
Rotation pitch(double degrees) {
  return about({1, 0, 0}, degrees);
}
/// To the left.
Rotation yaw(double degrees) {
  return about({0, 1, 0}, degrees);
}
/// Raises the left side.
Rotation roll(double degrees) {
  return about({0, 0, 1}, degrees);
}
double degrees_of(double y, double x) {
  return 360 * portable::atan2_turns(y, x);
}

struct Stance {
  Vector hips;
  std::map<std::string, Rotation> rotations;
};

/// In the world.
struct Foot {
  Vector ankle;
  double pitch = 0;
  double toes = 0;  ///< Their pitch from the foot's.
};

/// Of a stance whose hips are set.
void place_leg(Stance& stance, const Side& side, const Foot& foot) {
  constexpr double kThigh = kHip.y - kKnee.y, kShin = kKnee.y - kAnkle.y;
  const Rotation to_hips = stance.rotations.at("Hips").inverse();
  const Vector reach = foot.ankle - stance.hips - to_hips.inverse() * side.place(kHip - kPelvis);
  const double span = std::min(length(reach), 0.9995 * (kThigh + kShin));
  const double knee_cos = (span * span - kThigh * kThigh - kShin * kShin) / (2 * kThigh * kShin);
  const double knee_sin = std::sqrt(1 - knee_cos * knee_cos);
  const Rotation knee = pitch(degrees_of(knee_sin, knee_cos));
  const Rotation thigh = roll(degrees_of(reach.x, -reach.y)) *
                         pitch(-degrees_of(reach.z, length({reach.x, reach.y, 0})) -
                               degrees_of(kShin * knee_sin, kThigh + kShin * knee_cos));
  stance.rotations[side.joint("Thigh")] = to_hips * thigh;
  stance.rotations[side.joint("Shin")] = knee;
  stance.rotations[side.joint("Foot")] = (thigh * knee).inverse() * pitch(foot.pitch);
  stance.rotations[side.joint("Toes")] = pitch(foot.toes);
}

struct Arm {
  double forward, outward, twist, elbow, wrist, grip;
};

void place_arm(Stance& stance, const Side& side, const Arm& arm) {
  const auto set = [&](std::string_view part, const Rotation& rotation) {
    stance.rotations[side.joint(part)] = rotation;
  };
  const double sign = side.sign;
  set("Shoulder", yaw(-sign * 0.15 * arm.forward) * roll(sign * 0.12 * arm.outward));
  set("Arm", pitch(-arm.forward) * roll(sign * arm.outward) * yaw(sign * arm.twist / 2));
  set("ArmTwist", yaw(sign * arm.twist / 2));
  set("Forearm", pitch(-arm.elbow));
  set("ForearmTwist", yaw(-sign * 0.15 * arm.elbow));
  set("Hand", pitch(-arm.wrist));
  for (const Finger& finger : kFingers) {
    set(finger.name + std::string("1"), roll(-sign * arm.grip));
  }
}

/// Shares a turn among the spine's joints, and keeps the head level, turned by `gaze`.
void place_trunk(Stance& stance, double lean, double twist, double tilt, const Rotation& gaze) {
  Rotation chest = stance.rotations.at("Hips");
  for (const char* joint : {"Spine1", "Spine2", "Spine3", "Spine4", "Chest"}) {
    chest = chest * (stance.rotations[joint] = yaw(twist / 5) * pitch(lean / 5) * roll(tilt / 5));
  }
  const Rotation neck = yaw(-twist / 4) * pitch(-lean / 4);
  stance.rotations["Neck"] = neck;
  stance.rotations["Head"] = (chest * neck).inverse() * gaze;
}

void swing_ponytail(Stance& stance, double phase, double degrees) {
  for (const char* joint : {"Ponytail1", "Ponytail2"}) {
    phase -= 0.12;
    stance.rotations[joint] =
        roll(degrees * sin_turns(phase)) * pitch(degrees * (0.6 + 0.4 * sin_turns(2 * phase)));
  }
}

/// A cycle starts as the left heel lands.
struct Gait {
  double stride;           ///< Metres in a cycle.
  double contact;          ///< The part of it for which a foot is down.
  double landing;          ///< How far ahead of the hips a foot is planted.
  double toes_up;          ///< At landing.
  double heel_up;          ///< At leaving.
  double lift;             ///< Of the swinging foot.
  double crouch, bounce;   ///< The hips' mean drop, and their swing about it.
  double highest;          ///< The phase at which they are.
  double lean, arm_swing;  ///< Degrees.
  double elbow, grip;
};
constexpr Gait kWalk{1.36, 0.6, 0.31, 18, 58, 0.035, 0.023, 0.017, 0.28, 3, 19, 20, 16};
constexpr Gait kRun{2.3, 0.34, 0.26, 8, 52, 0.27, 0.058, 0.03, 0.42, 11, 34, 84, 62};

/// It rolls down about its heel, lies flat, and then rises about its ball.
Foot planted_foot(const Gait& gait, double phase) {
  const double part = phase / gait.contact;
  const double landing = std::max(0., 1 - part / 0.2), leaving = std::max(0., (part - 0.42) / 0.58);
  const double angle =
      gait.heel_up * leaving * leaving * (0.65 + 0.35 * leaving) - gait.toes_up * landing * landing;
  const Vector pivot = angle < 0 ? kHeel : kBall;
  return {pivot + pitch(angle) * (kAnkle - pivot) + Vector{-0.015, 0, gait.landing}, angle,
          -std::max(angle, 0.)};
}

/// The left foot, at a phase from 0 to 1.
Foot foot_at(const Gait& gait, double phase) {
  if (phase <= gait.contact) return planted_foot(gait, phase);
  const Foot from = planted_foot(gait, gait.contact), to = planted_foot(gait, 0);
  const double u = (phase - gait.contact) / (1 - gait.contact), rest = 1 - u;
  const double eased = u * u * (3 - 2 * u);
  // It leaves with the speed that the rising heel gave it.
  constexpr double kInstant = 1e-3;
  const Foot before = planted_foot(gait, gait.contact - kInstant);
  const double carried = u * rest * rest * (1 - gait.contact) / kInstant;
  const Vector way = to.ankle + Vector{0, 0, gait.stride} - from.ankle;
  const Vector push = from.ankle - before.ankle;
  const double arc = 6.75 * u * rest * (rest * rest + 0.4 * u) * std::min(1., 4 * u);
  Foot foot{from.ankle + way * eased + Vector{0, push.y * rest * rest, push.z} * carried,
            from.pitch + (to.pitch - from.pitch) * eased +
                (from.pitch - before.pitch) * carried * rest * rest,
            from.toes * rest * rest};
  const Vector tip = pitch(foot.pitch) * (kBall - kAnkle + pitch(foot.toes) * (kToeTip - kBall));
  const double clear_of_ground = 0.06 * u * rest - tip.y;
  foot.ankle.y = std::max(foot.ankle.y + gait.lift * arc, clear_of_ground);
  return foot;
}

Stance stride(const Gait& gait, double phase) {
  const double left_ahead = cos_turns(phase), on_left = sin_turns(phase + 0.3 - gait.contact / 2);
  Stance stance;
  stance.hips = {0.024 * gait.contact * on_left,
                 kPelvis.y - gait.crouch + gait.bounce * cos_turns(2 * (phase - gait.highest)),
                 gait.stride * phase};
  stance.rotations["Hips"] = yaw(-6 * left_ahead) * pitch(gait.lean / 2) * roll(2.5 * on_left);
  place_trunk(stance, gait.lean / 2 + sin_turns(2 * phase), (7 + gait.arm_swing / 3) * left_ahead,
              -4 * on_left, yaw(1.5 * left_ahead) * pitch(gait.lean / 4));
  swing_ponytail(stance, phase, gait.arm_swing / 2.5);
  for (const Side& side : {kLeft, kRight}) {
    const double own = side.sign > 0 ? phase : phase + (phase < 0.5 ? 0.5 : -0.5);
    Foot foot = foot_at(gait, own);
    foot.ankle = side.place(foot.ankle) + Vector{0, 0, gait.stride * (phase - own)};
    place_leg(stance, side, foot);
    const double swing = -cos_turns(own + 0.3 - gait.contact / 2), late = -cos_turns(own - 0.07);
    place_arm(stance, side,
              {gait.arm_swing * swing - gait.elbow / 6, 4 + gait.elbow / 14 - swing, -8 - 4 * swing,
               gait.elbow + 12 * late, 5 * late, gait.grip + 3 * late});
  }
  return stance;
}

/// It breathes, shifts its weight and looks about.
Stance idle(double phase) {
  const double sway = sin_turns(phase), breath = sin_turns(phase + 0.2);
  Stance stance;
  stance.hips = {0.022 * sway, kPelvis.y - 0.008 + 0.002 * cos_turns(2 * phase), 0.012};
  stance.rotations["Hips"] = yaw(2 * breath) * roll(1.5 * sway);
  place_trunk(stance, 1.2 * breath, 3 * sway, -3 * sway, yaw(16 * sway) * pitch(2 * breath));
  swing_ponytail(stance, phase, 3);
  for (const Side& side : {kLeft, kRight}) {
    const double own = side.sign * sway;
    place_leg(stance, side, {side.place(kAnkle + Vector{0.02, 0, 0}), 0, -1.5 + 1.5 * own});
    place_arm(stance, side,
              {2 * own - 2, 4 + breath, -8 + 2 * own, 13 + 2 * breath, 2 * own, 16 + 3 * breath});
  }
  return stance;
}

Stance wave(double phase) {
  Stance stance = idle(phase);
  const double beat = sin_turns(4 * phase), late = sin_turns(4 * phase - 0.12);
  place_arm(stance, kRight,
            {12 + beat, 84 + 4 * beat, 84 + 3 * beat, 70 + 18 * beat, 14 * late, 3 + 2 * late});
  return stance;
}

/// A looping clip whose tracks share about 30 keys a second, at uneven times. `stance_at` takes a
/// phase from 0 up to 1, and the hips go on by `travel` metres in a loop.
template <class StanceAt>
Clip sample(const Rig& rig, std::string name, double duration, double travel, StanceAt stance_at) {
  const int steps = static_cast<int>(std::round(30 * duration));
  Random random(steps);
  Clip clip{std::move(name), {}, {}};
  for (int key = 0; key <= steps; ++key) {
    const double jitter = key % steps == 0 ? 0 : static_cast<double>(random.between(-30, 30)) / 100;
    const double phase = (key + jitter) / steps;
    Stance stance = stance_at(key == steps ? 0 : phase);
    if (key == steps) stance.hips.z += travel;

    size_t next = 0;
    const auto add_key = [&](std::string_view joint, Channel channel, Vector xyz) -> Track& {
      if (key == 0) {
        clip.tracks.push_back({find_node(rig, joint), channel, Interpolation::linear, {}, {}});
      }
      Track& track = clip.tracks[next++];
      track.times.push_back(static_cast<float>(phase * duration));
      for (const float number : floats(xyz)) track.values.push_back(number);
      return track;
    };
    add_key("Hips", Channel::position, stance.hips);
    for (const auto& [joint, rotation] : stance.rotations) {
      add_key(joint, Channel::rotation, rotation.axis)
          .values.push_back(static_cast<float>(rotation.w));
    }
  }
  return clip;
}

}  // namespace

std::vector<Clip> make_clips(const Rig& rig) {
  return {sample(rig, "walk", 1.1, kWalk.stride, [](double phase) { return stride(kWalk, phase); }),
          sample(rig, "run", 0.72, kRun.stride, [](double phase) { return stride(kRun, phase); }),
          sample(rig, "idle", 4, 0, idle), sample(rig, "wave", 2.8, 0, wave)};
}

}  // namespace twinbit::detail::figure
