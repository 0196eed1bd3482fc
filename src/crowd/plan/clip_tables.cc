#include "crowd/plan/clip_tables.h"

#include <algorithm>

#include "crowd/plan/key_rows.h"
#include "crowd/plan/travel.h"
#include "twinbit/crowd.h"

namespace twinbit::detail {
namespace {

using namespace posing;

struct PlannedClip {
  Curves curves;
  ClipRecord record{};
  std::vector<Track> in_place;
};

constexpr std::array kChannels = {Channel::rotation, Channel::position, Channel::scale};

int& column_of(Step& step, Channel channel) {
  if (channel == Channel::rotation) return step.rotation_column;
  return channel == Channel::position ? step.position_column : step.scale_column;
}

Doubles rest_of(const Step& step, Channel channel) {
  if (channel == Channel::rotation) return doubles_of(step.rotation);
  return doubles_of(channel == Channel::position ? step.position : step.scale);
}

// Those that leave the rest pose.
Curves curves_of(const Clip& clip, const Rig& rig, const Skeleton& skeleton) {
  Curves curves;
  for (const Track& track : clip.tracks) {
    if (track.times.empty()) continue;
    if (track.channel != Channel::morph_weights) {
      const double reach =
          track.channel == Channel::position ? skeleton.bones[track.node].reach : 0;
      curves.insert_or_assign({track.node, track.channel}, Curve(track, 0, reach));
      continue;
    }
    for (int weight = 0; weight < std::ssize(rig.nodes[track.node].morph_weights); ++weight) {
      curves.insert_or_assign({skeleton.first_morph_bone[track.node] + weight, Channel::position},
                              Curve(track, weight, 0));
    }
  }
  std::erase_if(curves, [&](const auto& entry) {
    const auto [bone, channel] = entry.first;
    return entry.second.stays_at(rest_of(skeleton.bones[bone].step, channel));
  });
  return curves;
}

// Numbers the channels that any clip moves, and adds the key that each has at rest.
std::vector<ColumnKeys> add_columns(Words& words, Skeleton& skeleton,
                                    std::span<const PlannedClip> clips) {
  for (const PlannedClip& clip : clips) {
    for (const auto& [moved, curve] : clip.curves)
      column_of(skeleton.bones[moved.first].step, moved.second) = 0;
    for (const Track& track : clip.in_place)
      column_of(skeleton.bones[track.node].step, track.channel) = 0;
  }
  std::vector<ColumnKeys> columns;
  for (const int bone : skeleton.by_level) {
    Step& step = skeleton.bones[bone].step;
    for (const Channel channel : kChannels) {
      if (column_of(step, channel) < 0) continue;
      column_of(step, channel) = std::ssize(columns);
      columns.push_back({.rest_key = add_key(words, {.value = as_quad(rest_of(step, channel))})});
    }
  }
  return columns;
}

void note_scales(Bone& bone, std::span<const Key> keys) {
  for (const Key& key : keys) {
    const std::array<Quad, 3> terms = key.cubic.value_or(std::array<Quad, 3>{});
    float most = 0;
    for (const Quad& term : {key.value, terms[0], terms[1], terms[2]}) {
      most += std::max({std::abs(term.x), std::abs(term.y), std::abs(term.z)});
      bone.has_uniform_scale &= is_uniform({term.x, term.y, term.z});
    }
    // Each additive layer adds a difference of two scales, and each is this near to the rest's.
    const Triple rest = bone.step.scale;
    const float departure =
        std::max({std::abs(key.value.x - rest.x), std::abs(key.value.y - rest.y),
                  std::abs(key.value.z - rest.z)}) +
        (key.cubic ? most : 0);
    const float at_rest = std::max({std::abs(rest.x), std::abs(rest.y), std::abs(rest.z)});
    bone.most_scale = std::max(bone.most_scale, at_rest + (1 + 2 * Crowd::kLayers) * departure);
  }
}

double duration_of(const Clip& clip) {
  float last = 0;
  for (const Track& track : clip.tracks) {
    if (!track.times.empty()) last = std::max(last, track.times.back());
  }
  return clip.duration.value_or(last);
}

PlannedClip plan_clip(const Clip& clip, const Rig& rig, const Skeleton& skeleton) {
  PlannedClip planned{curves_of(clip, rig, skeleton), {.duration = ticks_of(duration_of(clip))}};
  ClipRecord& record = planned.record;
  if (record.duration > 0) record.inverse_duration = 1 / seconds_of(record.duration);
  planned.in_place = set_travel(record, planned.curves, skeleton);
  return planned;
}

// Both its records. Returns the most keys that are left to be searched.
int add_clip(Words& words, Skeleton& skeleton, std::vector<ColumnKeys> columns, int index,
             const PlannedClip& clip) {
  for (const auto& [moved, curve] : clip.curves) {
    Bone& bone = skeleton.bones[moved.first];
    std::vector<Key>& keys = columns[column_of(bone.step, moved.second)].keys;
    keys = curve.keys();
    if (moved.second == Channel::scale) note_scales(bone, keys);
  }
  ClipRecord record = clip.record;
  int searched = add_rows(words, columns, record);
  words.set(ClipTables::place_of_clip(index), record);
  for (const Track& track : clip.in_place) {
    columns[column_of(skeleton.bones[track.node].step, track.channel)].keys =
        Curve(track, 0, 0).keys();
  }
  if (!clip.in_place.empty()) searched = std::max(searched, add_rows(words, columns, record));
  words.set(ClipTables::place_of_clip(index, true), record);
  return searched;
}

}  // namespace

ClipTables::ClipTables(const Rig& rig) : skeleton(rig) {
  std::vector<PlannedClip> clips;
  clips.reserve(rig.clips.size());
  for (const Clip& clip : rig.clips) clips.push_back(plan_clip(clip, rig, skeleton));

  Words words;
  words.add(place_of_clip(std::ssize(clips)));
  for (const Mask& mask : rig.masks) {
    int place = mask_places.emplace_back(words.add(std::ssize(mask.weights)));
    for (const float weight : mask.weights) words.set(place++, as_weight(weight));
  }
  const std::vector<ColumnKeys> at_rest = add_columns(words, skeleton, clips);
  add_clip(words, skeleton, at_rest, kRestPose, {.record = {.root = -1}});
  for (int index = 0; index < std::ssize(clips); ++index) {
    const PlannedClip& clip = clips[index];
    const auto searched = static_cast<unsigned>(add_clip(words, skeleton, at_rest, index, clip));
    search_trips = std::max(search_trips, static_cast<int>(std::bit_width(searched - 1)));
    const auto moving =
        std::ranges::count_if(clip.curves, [](const auto& entry) { return entry.second.moves(); });
    summaries.push_back(
        {duration_of(rig.clips[index]), static_cast<int>(moving), clip.record.root});
  }
  table = std::make_unique<SharedTable>(words.to_array());
}

}  // namespace twinbit::detail
