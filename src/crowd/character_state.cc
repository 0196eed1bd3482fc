#include "crowd/character_state.h"

#include <algorithm>
#include <numbers>

#include "core/fail.h"
#include "crowd/checks.h"
#include "crowd/plan/clip_tables.h"
#include "crowd/shares.h"

namespace twinbit::detail {
namespace {

using namespace posing;

constexpr int kMostPlayed = kMostClips - Crowd::kLayers;
constexpr int64_t kTicksPerSpan = 1 << 16;  // The unit of `turn_span`.
// A fade's rate is raised by this, so that rounding never keeps it from ending on time.
constexpr double kHaste = 1 + 0x1p-22;

float rate_of(int64_t ticks) {
  return ticks == 0 ? 0 : static_cast<float>(kHaste * kTicksPerSecond / static_cast<double>(ticks));
}

}  // namespace

CharacterState::CharacterState(const char* operation, const ModelPlan& model, int64_t now)
    : operation_(operation), model_(model), now_(now) {
  record_ = {.rotation = {0, 0, 0, 1}, .layers = 1, .scale = {1, 1, 1}};
  layers_[0] = record_of({}, 1);
}

CharacterState::CharacterState(const char* operation, const ModelPlan& model, int64_t now,
                               Table words, HostNotes notes)
    : operation_(operation),
      model_(model),
      now_(now),
      notes_(notes),
      record_(read_as<CharacterRecord>(words, 0)) {
  for (int index = 0; index < record_.layers; ++index) layers_[index] = layer_of(words, index);
  if (now != record_.changed && travels()) take_travel_into_place(words);
  int covering = notes_.played - 1;
  while (covering > 0 && weight_of(layers_[covering], now) < 1) --covering;
  drop_played(covering);
}

bool CharacterState::travels() const {
  return record_.speed != 0 || record_.turn_span != 0 ||
         std::ranges::any_of(std::span(layers_).first(record_.layers),
                             [](const LayerRecord& layer) { return has_flag(layer, kTravels); });
}

// As the layers' shares are about to change.
void CharacterState::take_travel_into_place(Table words) {
  const Pose way =
      carried({record_.rotation, {0, 0, 0}, record_.scale}, model_.clips->on_host(), words, now_);
  auto& [x, y, z] = notes_.position_rest;
  const Doubles position =
      plus(plus(doubles_of(record_.position), 1, {x, y, z}), 1, doubles_of(way.position));
  record_.rotation = as_rotation(doubles_of(way.rotation));
  record_.position = as_triple(position);
  const Quad rest = as_quad(plus(position, -1, doubles_of(record_.position)));
  notes_.position_rest = {rest.x, rest.y, rest.z};
  const int64_t turned = std::clamp<int64_t>(
      (now_ - record_.changed + kTicksPerSpan / 2) / kTicksPerSpan, 0, record_.turn_span);
  record_.turn_span -= static_cast<int>(turned);
}

void CharacterState::steer(const Steering& steering) {
  check_steering(operation_, steering);
  record_.speed = quantised(steering.speed, 0x1p-40);
  const int64_t span = std::max<int64_t>(ticks_of(steering.seconds) / kTicksPerSpan, 1);
  const double seconds = static_cast<double>(span * kTicksPerSpan) / kTicksPerSecond;
  // A turn from +x towards +z is a negative one about y.
  record_.half_turn_rate = quantised(-steering.turn * (std::numbers::pi / 360) / seconds, 0x1p-40);
  record_.turn_span = steering.turn == 0 ? 0 : static_cast<int>(span);
}

void CharacterState::set_place(const Transform& place) {
  check_place(operation_, place);
  const Pose pose = pose_of(place);
  record_.rotation = pose.rotation;
  record_.position = pose.position;
  record_.scale = pose.scale;
  notes_.position_rest = {};
}

void CharacterState::play(const Playback& playback) {
  const LayerRecord layer = record_of(playback, 1);
  if (notes_.played > 1 && weight_of(layers_[notes_.played - 1], now_) == 0)
    erase(--notes_.played, 1);  // It has not shown yet.
  if (notes_.played == kMostPlayed) drop_played(1);
  insert(notes_.played++, layer);
  if (layer.first_weight == 1) drop_played(notes_.played - 1);
}

void CharacterState::set_speed(double speed) {
  LayerRecord& layer = layers_[notes_.played - 1];
  layer.from = progress_of(layer, clip_of(model_.clips->on_host(), layer).duration, now_);
  layer.start = now_;
  layer.speed = checked_speed(operation_, speed);
}

void CharacterState::set_layer(int index, const Layer& layer) {
  Playback playback = layer.playback;
  if (layer.blend != Blend::replace && playback.root_motion == RootMotion::travel)
    playback.root_motion = RootMotion::as_authored;
  LayerRecord record = record_of(playback, checked_weight(operation_, layer.weight));
  if (layer.mask) {
    check_index(operation_, "masks", *layer.mask, std::ssize(model_.clips->mask_places));
    record.mask = model_.clips->mask_places[*layer.mask];
  }
  if (layer.blend == Blend::add) record.clip_and_flags |= kAdds;
  if (layer.blend == Blend::add_from_rest) record.clip_and_flags |= kAddsFromRest;
  remove_layer(index);
  insert(position_of(index), record);
  notes_.layers |= 1 << index;
}

void CharacterState::fade_layer(int index, float weight, double fade) {
  const int position = position_of(index);
  if (!has_layer(index))
    refuse("{}: the character has no layer {}; set it first", operation_, index);
  LayerRecord& layer = layers_[position];
  start_fade(layer, as_weight(weight_of(layer, now_)), checked_weight(operation_, weight), fade);
}

void CharacterState::remove_layer(int index) {
  const int position = position_of(index);
  if (has_layer(index)) erase(position, 1);
  notes_.layers &= ~(1 << index);
}

std::span<const int32_t> CharacterState::finish() {
  const std::span layers = std::span(layers_).first(record_.layers);
  set_shares(layers, model_.clips->on_host(), now_);
  record_.changed = now_;
  std::memcpy(words_.data(), &record_, sizeof record_);
  std::memcpy(&words_[kRecordWords], layers_.data(), record_.layers * sizeof(LayerRecord));
  return std::span(words_).first((1 + record_.layers) * kRecordWords);
}

LayerRecord CharacterState::record_of(const Playback& playback, float weight) const {
  check_clip(operation_, model_, playback.clip);
  LayerRecord layer{.start = now_,
                    .from = checked_ticks(operation_, "the clip's start", playback.start),
                    .speed = checked_speed(operation_, playback.speed),
                    .clip_and_flags = ClipTables::place_of_clip(
                        playback.clip, playback.root_motion != RootMotion::as_authored),
                    .mask = -1};
  if (playback.loop) layer.clip_and_flags |= kLoops;
  if (playback.root_motion == RootMotion::travel &&
      model_.clips->record_of(playback.clip).root >= 0)
    layer.clip_and_flags |= kTravels;
  start_fade(layer, 0, weight, playback.fade);
  return layer;
}

void CharacterState::start_fade(LayerRecord& layer, float from, float to, double fade) const {
  const int64_t ticks = checked_fade(operation_, fade);
  layer.fade_start = now_;
  layer.fade_rate = rate_of(ticks);
  layer.first_weight = ticks == 0 ? to : from;
  layer.last_weight = to;
}

int CharacterState::position_of(int index) const {
  check_index(operation_, "layers", index, Crowd::kLayers);
  return notes_.played + std::popcount(notes_.layers & ((1U << index) - 1));
}

void CharacterState::insert(int position, const LayerRecord& layer) {
  std::shift_right(layers_.begin() + position, layers_.begin() + ++record_.layers, 1);
  layers_[position] = layer;
}

void CharacterState::erase(int position, int count) {
  std::shift_left(layers_.begin() + position, layers_.begin() + record_.layers, count);
  record_.layers -= count;
}

void CharacterState::drop_played(int count) {
  erase(0, count);
  notes_.played -= count;
  layers_[0].first_weight = 1;
}

}  // namespace twinbit::detail
