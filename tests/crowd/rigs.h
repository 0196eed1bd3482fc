// Rigs for tests: small ones whose poses can be worked out on paper, and random ones.
#pragma once

#include <cmath>
#include <numbers>

#include "core/random.h"
#include "twinbit/rig.h"

namespace twinbit::test {

inline std::array<float, 4> turned(int axis, double degrees) {
  const double half = degrees * std::numbers::pi / 360;
  std::array<float, 4> rotation{0, 0, 0, static_cast<float>(std::cos(half))};
  rotation[axis] = static_cast<float>(std::sin(half));
  return rotation;
}

/// From one angle at 0 s to another at 1 s.
inline Track turning(int node, int axis, double from, double to) {
  Track track{.node = node, .times = {0, 1}};
  for (const double degrees : {from, to}) {
    for (const float number : turned(axis, degrees)) track.values.push_back(number);
  }
  return track;
}

inline Track moving(int node, std::vector<float> times, std::vector<float> values,
                    Interpolation interpolation = Interpolation::linear) {
  return {node, Channel::position, interpolation, std::move(times), std::move(values)};
}

/// Gives the rig a skin of all its nodes.
inline Rig skinned(Rig rig) {
  rig.skins.emplace_back();
  for (int node = 0; node < std::ssize(rig.nodes); ++node) rig.skins.back().joints.push_back(node);
  return rig;
}

/// The clips of `arm`.
inline constexpr int kRaise = 0, kStride = 1, kCorner = 2, kBend = 3, kHold = 4;

/// "shoulder", "elbow" and "hand", 1 m apart along x. Each clip lasts 1 s.
inline Rig arm() {
  return skinned(
      {.nodes = {{"shoulder"}, {"elbow", 0, {{1, 0, 0}}}, {"hand", 1, {{1, 0, 0}}}},
       .clips = {{"raise", {turning(0, 2, 0, 90)}},
                 {"stride", {moving(0, {0, 1}, {0, 0, 0, 0, 0, 2})}},
                 {"corner", {moving(0, {0, 1}, {0, 0, 0, 0, 0, 2}), turning(0, 1, 0, 90)}},
                 {"bend", {turning(1, 2, 20, 60)}},
                 {"hold", {turning(0, 2, 80, 80), turning(1, 2, 40, 40)}}},
       .masks = {{"half elbow", {0, 0.5, 1}}}});
}

/// Of all but the last, each node's parent is a later one. Each track has times of its own.
inline Rig random_rig(uint64_t seed, int nodes, bool chain, bool uniform_scales) {
  detail::Random random(seed);
  const auto within = [&](double reach) {
    return static_cast<float>(reach * static_cast<double>(random.between(-999, 999)) / 999);
  };
  const double bend = chain ? 0.02 : 1, stretch = chain ? 0.002 : 0.2;
  const auto value = [&](Channel channel) -> std::vector<float> {
    if (channel == Channel::position) return {within(0.1), 0.1f, within(0.1)};
    if (channel == Channel::rotation) {
      const float x = within(bend), y = within(bend), z = within(bend);
      const float norm = std::sqrt(x * x + y * y + z * z + 1);
      return {x / norm, y / norm, z / norm, 1 / norm};
    }
    const float x = 1 + within(stretch);
    return {x, uniform_scales ? x : 1 + within(stretch), x};
  };
  Rig rig{.clips = {{"first", {}, 2.f}, {"second", {}, 1.5f}}, .masks = {{"some"}}};
  for (int node = 0; node < nodes; ++node) {
    RigNode& added = rig.nodes.emplace_back(RigNode{"node " + std::to_string(node)});
    if (node + 1 < nodes) added.parent = chain ? node + 1 : random.between(node + 1, nodes - 1);
    std::ranges::copy(value(Channel::position), added.rest.position.begin());
    std::ranges::copy(value(Channel::rotation), added.rest.rotation.begin());
    std::ranges::copy(value(Channel::scale), added.rest.scale.begin());
    rig.masks[0].weights.push_back(static_cast<float>(node % 3) / 2);
    for (Clip& clip : rig.clips) {
      for (const Channel channel : {Channel::position, Channel::rotation, Channel::scale}) {
        if (random.one_in(3)) continue;
        Track track{node, channel, static_cast<Interpolation>(random.between(0, 2))};
        const bool cubic = track.interpolation == Interpolation::cubic_spline;
        float time = within(0.3);
        for (int64_t keys = random.between(0, 6); keys > 0; --keys, time += 0.4f + within(0.3)) {
          track.times.push_back(time);
          const std::vector<float> key = value(channel);
          for (int part = cubic ? -1 : 0; part <= (cubic ? 1 : 0); ++part) {
            const float tangent = within(stretch);
            for (const float number : key) track.values.push_back(part == 0 ? number : tangent);
          }
        }
        clip.tracks.push_back(std::move(track));
      }
    }
  }
  rig = skinned(std::move(rig));
  for (int node = 0; node < nodes; ++node) {
    rig.skins[0].inverse_binds.push_back({{{0, -2, 0, within(1)}, {2, 0, 0, 0}, {0, 0, 2, 1}}});
  }
  return rig;
}

}  // namespace twinbit::test
