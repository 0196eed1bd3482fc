#include "crowd/character_state.h"

#include <algorithm>

#include "core/fail.h"
#include "crowd/checks.h"
#include "crowd/plan/clip_tables.h"

namespace twinbit::detail {
namespace {

using namespace posing;

constexpr int kMostPlayed = kMostClips - Crowd::kLayers;
// A fade's rate is raised by this, so that rounding never keeps it from ending on time.
constexpr double kHaste = 1 + 0x1p-22;

float rate_of(int64_t ticks) {
  return ticks == 0 ? 0 : static_cast<float>(kHaste * kTicksPerSecond / static_cast<double>(ticks));
}

bool moves_root(const LayerRecord& layer) {
  return layer.mask < 0 && (layer.flags & (kAdds | kAddsFromRest)) == 0;
}

}  // namespace

CharacterState::CharacterState(const char* operation, const ModelPlan& model, int64_t now)
    : operation_(operation), model_(model), now_(now) {
  record_ = {.rotation = {0, 0, 0, 1}, .layers = 1, .scale = {1, 1, 1}};
  layers_[0] = record_of({}, 1);
}

// The way travelled so far goes into the place, as the shares are about to change.
CharacterState::CharacterState(const char* operation, const ModelPlan& model, int64_t now,
                               Table words, LayerRoles roles)
    : operation_(operation),
      model_(model),
      now_(now),
      roles_(roles),
      record_(read_as<CharacterRecord>(words, 0)) {
  bool travels = false;
  for (int index = 0; index < record_.layers; ++index) {
    layers_[index] = layer_of(words, index);
    travels |= (layers_[index].flags & kTravels) != 0;
  }
  if (travels && now != record_.changed) {
    const Pose place = carried_place(model.clips->on_host(), words, now);
    record_.rotation = as_rotation(doubles_of(place.rotation));
    record_.position = place.position;
  }
  int covering = roles_.played - 1;
  while (covering > 0 && weight_of(layers_[covering], now) < 1) --covering;
  drop_played(covering);
}

void CharacterState::set_place(const Transform& place) {
  check_place(operation_, place);
  const Pose pose = pose_of(place);
  record_.rotation = pose.rotation;
  record_.position = pose.position;
  record_.scale = pose.scale;
}

void CharacterState::play(const Playback& playback) {
  const LayerRecord layer = record_of(playback, 1);
  if (roles_.played == kMostPlayed) drop_played(1);
  insert(roles_.played++, layer);
  if (layer.first_weight == 1) drop_played(roles_.played - 1);
}

void CharacterState::set_speed(double speed) {
  LayerRecord& layer = layers_[roles_.played - 1];
  layer.from = progress_of(layer, model_.clips->record_at(layer.clip).duration, now_);
  layer.start = now_;
  layer.speed = checked_speed(operation_, speed);
}

void CharacterState::set_layer(int index, const Layer& layer) {
  LayerRecord record = record_of(layer.playback, checked_weight(operation_, layer.weight));
  if (layer.mask) {
    check_index(operation_, "masks", *layer.mask, std::ssize(model_.clips->mask_places));
    record.mask = model_.clips->mask_places[*layer.mask];
  }
  if (layer.blend == Blend::add) record.flags |= kAdds;
  if (layer.blend == Blend::add_from_rest) record.flags |= kAddsFromRest;
  if (!moves_root(record)) record.flags &= ~(kTravels | kStaysInPlace);
  remove_layer(index);
  insert(position_of(index), record);
  roles_.layers |= 1 << index;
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
  roles_.layers &= ~(1 << index);
}

std::span<const int32_t> CharacterState::finish() {
  double fading = 0;
  float first_left = 1;
  float last_left = 1;
  for (int index = record_.layers - 1; index >= 0; --index) {
    LayerRecord& layer = layers_[index];
    if (!moves_root(layer)) continue;
    const float weight = weight_of(layer, now_);
    if (weight != layer.last_weight) {
      const double elapsed = static_cast<double>(now_ - layer.fade_start) / kTicksPerSecond;
      fading = std::clamp(kHaste / layer.fade_rate - elapsed, fading, 1e6);
    }
    layer.first_share = as_weight(first_left * weight);
    layer.last_share = as_weight(last_left * layer.last_weight);
    first_left -= layer.first_share;
    last_left -= layer.last_share;
  }
  record_.changed = now_;
  record_.settled = now_ + ticks_of(fading);
  record_.settle_rate = rate_of(ticks_of(fading));
  std::memcpy(words_.data(), &record_, sizeof record_);
  std::memcpy(&words_[kRecordWords], layers_.data(), record_.layers * sizeof(LayerRecord));
  return std::span(words_).first((1 + record_.layers) * kRecordWords);
}

LayerRecord CharacterState::record_of(const Playback& playback, float weight) const {
  check_clip(operation_, model_, playback.clip);
  LayerRecord layer{.start = now_,
                    .from = checked_ticks(operation_, "the clip's time", playback.from),
                    .speed = checked_speed(operation_, playback.speed),
                    .flags = playback.loop ? kLoops : 0,
                    .clip = ClipTables::place_of_clip(playback.clip),
                    .mask = -1};
  if (playback.root_motion != RootMotion::as_authored) layer.flags |= kStaysInPlace;
  if (playback.root_motion == RootMotion::travel) layer.flags |= kTravels;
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
  return roles_.played + std::popcount(roles_.layers & ((1U << index) - 1));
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
  roles_.played -= count;
  layers_[0].first_weight = 1;
}

}  // namespace twinbit::detail
