#include "crowd/plan/travel.h"

#include <algorithm>

#include "core/portable_math.h"

namespace twinbit::detail::posing {
namespace {

// Half a degree. A clip that turns less was meant to go straight, and an arc's centre would be too
// far off for floats.
constexpr double kLeastTurn = 1.0 / 720;
constexpr double kFurthest = 1e9;
// The root's tracks in place are straight pieces. One is halved while it strays by more than this
// share of the way's size.
constexpr double kStray = 2e-6;
constexpr int kMostHalvings = 8;

struct Stance {
  Doubles rotation;
  Doubles position;
};

Doubles turned(const Doubles& q, const Doubles& vector) {
  return times(times(q, vector), inverse_of(q));
}

// A rotation as it looks through a scale's signs, either way.
Doubles mirrored(const Doubles& q, const Doubles& scale) {
  const auto sign = [&](int a, int b) { return (scale[a] < 0) != (scale[b] < 0) ? -1 : 1; };
  return {q[0] * sign(1, 2), q[1] * sign(0, 2), q[2] * sign(0, 1), q[3]};
}

/// The root and its ancestors, in one clip.
class Chain {
 public:
  Chain(const Curves& curves, const Skeleton& skeleton, int root) {
    for (int bone = root; bone >= 0; bone = skeleton.bones[bone].parent) {
      const auto keys_of = [&](Channel channel, const Doubles& rest) {
        const auto found = curves.find({bone, channel});
        return found != curves.end() ? found->second.keys()
                                     : std::vector{Key{.value = as_quad(rest)}};
      };
      const Step& rest = skeleton.bones[bone].step;
      links_.push_back({keys_of(Channel::rotation, doubles_of(rest.rotation)),
                        keys_of(Channel::position, doubles_of(rest.position)),
                        keys_of(Channel::scale, doubles_of(rest.scale))});
    }
  }

  /// From 0 to `end`, all at which a key begins.
  std::vector<float> key_times(float end) const {
    std::vector<float> found = {end};
    for (const Link& link : links_) {
      for (const std::vector<Key>* keys : {&link.rotation, &link.position, &link.scale}) {
        for (const Key& key : *keys) found.push_back(std::min(key.begins, end));
      }
    }
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  /// By the keys that hold at `since`.
  Stance in_world(float since, float time) const {
    Stance stance{{0, 0, 0, 1}, {}};
    for (const Link& link : links_) {
      const auto [q, origin, scale] = link.at(since, time);
      const auto [x, y, z, w] = stance.position;
      stance = {
          times(q, mirrored(stance.rotation, scale)),
          within_reach(plus(origin, 1, turned(q, {x * scale[0], y * scale[1], z * scale[2]})))};
    }
    return stance;
  }

  /// The reverse, but for the root's own link. An axis with no scale has no way back.
  Stance in_parent(Stance stance, float since, float time) const {
    for (auto link = links_.rbegin(); link + 1 != links_.rend(); ++link) {
      const auto [q, origin, scale] = link->at(since, time);
      Doubles position = turned(inverse_of(q), plus(stance.position, -1, origin));
      for (int axis = 0; axis < 3; ++axis)
        position[axis] = scale[axis] != 0 ? position[axis] / scale[axis] : 0;
      stance = {mirrored(times(inverse_of(q), stance.rotation), scale), within_reach(position)};
    }
    return stance;
  }

 private:
  struct Link {
    std::array<Doubles, 3> at(float since, float time) const {
      return {doubles_at<Quad>(rotation, since, time), doubles_at<Triple>(position, since, time),
              doubles_at<Triple>(scale, since, time)};
    }

    std::vector<Key> rotation, position, scale;
  };

  template <class Value>
  static Doubles doubles_at(const std::vector<Key>& keys, float since, float time) {
    const Key& key = *std::prev(std::ranges::upper_bound(keys, since, {}, &Key::begins));
    const auto [c1, c2, c3] = key.cubic.value_or(std::array<Quad, 3>{});
    const Quad point = key.cubic ? cubic(key.value, key.rate, c1, c2, c3, time) : key.value;
    const Triple way = key.cubic ? Triple{} : way_at(key.rate, time);
    if constexpr (std::is_same_v<Value, Quad>) {
      return unit(doubles_of(along(cubic_rotation(point), way)));
    } else {
      return doubles_of(along(cubic_vector(point), way));
    }
  }

  static Doubles within_reach(const Doubles& a) {
    const auto held = [&](int axis) { return std::clamp(a[axis], -kFurthest, kFurthest); };
    return {held(0), held(1), held(2), 0};
  }

  std::vector<Link> links_;
};

// The first bone of the trunk that the clip leaves elsewhere than it found it. Past the first fork
// a turn alone may be the head's, unless the bone moves too, as hips do.
int root_of(const Curves& curves, const Skeleton& skeleton) {
  for (int index = 0; index < std::ssize(skeleton.trunk); ++index) {
    const auto position = curves.find({skeleton.trunk[index], Channel::position});
    const auto rotation = curves.find({skeleton.trunk[index], Channel::rotation});
    const bool moves = position != curves.end() && position->second.moves();
    const bool turns = rotation != curves.end() && rotation->second.ends_elsewhere();
    if ((moves && position->second.ends_elsewhere()) ||
        (turns && (moves || index < skeleton.unforked))) {
      return skeleton.trunk[index];
    }
  }
  return -1;
}

void set_way(ClipRecord& record, const Stance& first, const Stance& last) {
  const Doubles change = times(last.rotation, inverse_of(first.rotation));
  const double turn =
      2 * portable::atan2_turns(change[3] < 0 ? -change[1] : change[1], std::abs(change[3]));
  const auto [dx, dy, dz, dw] = plus(last.position, -1, first.position);
  // A root that ends upside down has no heading to compare.
  if (std::abs(turn) < kLeastTurn || change[1] * change[1] + change[3] * change[3] < 0.01) {
    record.travel_x = quantised(dx, 0x1p-40);
    record.travel_z = quantised(dz, 0x1p-40);
    return;
  }
  record.turn = static_cast<int>(std::min<int64_t>(std::llround(turn * 0x1p32), INT32_MAX));
  // The centre is on the chord's perpendicular bisector.
  const double away = portable::cos_turns(turn / 2) / portable::sin_turns(turn / 2) / 2;
  record.centre_x = quantised(first.position[0] + dx / 2 + away * dz, 0x1p-40);
  record.centre_z = quantised(first.position[2] + dz / 2 - away * dx, 0x1p-40);
}

class InPlace {
 public:
  InPlace(const ClipRecord& record, const Chain& chain)
      : record_(record), chain_(chain), duration_(seconds_of(record.duration)) {
    const auto root_at = [&](float time) {
      return chain.in_parent(chain.in_world(time, time), time, time).position;
    };
    size_ = std::max(largest_part(root_at(0)), largest_part(root_at(duration_)));
    const std::vector<float> starts = chain.key_times(duration_);
    for (size_t index = 0; index + 1 < starts.size(); ++index) {
      add_key(starts[index], starts[index]);
      add_pieces(starts[index], starts[index], starts[index + 1], kMostHalvings);
    }
    add_key(duration_, duration_);
  }

  std::vector<Track> tracks() const { return {rotations_, positions_}; }

 private:
  Stance at(float since, float time) const {
    const double share = static_cast<double>(time) / duration_;
    const double half_turn = -record_.turn * 0x1p-33 * share;
    const Doubles back = {0, portable::sin_turns(half_turn), 0, portable::cos_turns(half_turn)};
    const Doubles centre = {record_.centre_x, 0, record_.centre_z};
    const Stance world = chain_.in_world(since, time);
    const Doubles position = plus(centre, 1, turned(back, plus(world.position, -1, centre)));
    return chain_.in_parent({times(back, world.rotation),
                             plus(position, -share, {record_.travel_x, 0, record_.travel_z})},
                            since, time);
  }

  bool strays(float since, float from, float to, float time) const {
    const Stance first = at(since, from);
    const Stance last = at(since, to);
    const Stance right = at(since, time);
    const double share = (static_cast<double>(time) - from) / (static_cast<double>(to) - from);
    const Doubles way = plus(last.position, -1, first.position);
    const Doubles turn = exact_half_turn(first.rotation, last.rotation);
    return largest_part(plus(plus(first.position, share, way), -1, right.position)) >
               kStray * size_ ||
           largest_part(plus(exact_half_turn(first.rotation, right.rotation), -share, turn)) >
               kStray;
  }

  void add_pieces(float since, float from, float to, int halvings) {
    const float middle = quantised((static_cast<double>(from) + to) / 2, 1 / kTicksPerSecond);
    const bool halves =
        halvings > 0 && middle > from && middle < to &&
        (strays(since, from, to, middle) || strays(since, from, to, (from + middle) / 2));
    if (!halves) return add_key(since, to);
    add_pieces(since, from, middle, halvings - 1);
    add_pieces(since, middle, to, halvings - 1);
  }

  void add_key(float since, float time) {
    const auto [rotation, position] = at(since, time);
    rotations_.times.push_back(time);
    positions_.times.push_back(time);
    rotations_.values.insert(rotations_.values.end(), rotation.begin(), rotation.end());
    positions_.values.insert(positions_.values.end(), position.begin(), position.begin() + 3);
  }

  const ClipRecord& record_;
  const Chain& chain_;
  float duration_;
  double size_;
  Track rotations_{record_.root, Channel::rotation};
  Track positions_{record_.root, Channel::position};
};

}  // namespace

std::vector<Track> set_travel(ClipRecord& record, const Curves& curves, const Skeleton& skeleton) {
  record.root = record.duration > 0 ? root_of(curves, skeleton) : -1;
  if (record.root < 0) return {};
  const Chain chain(curves, skeleton, record.root);
  const float end = seconds_of(record.duration);
  set_way(record, chain.in_world(0, 0), chain.in_world(end, end));
  if (record.turn == 0 && record.travel_x == 0 && record.travel_z == 0) {
    record.root = -1;
    return {};
  }
  std::vector<Track> tracks = InPlace(record, chain).tracks();
  if (record.turn == 0) tracks.erase(tracks.begin());
  return tracks;
}

}  // namespace twinbit::detail::posing
