// One character's record and layers, and the changes that can be made to them.
#pragma once

#include <span>

#include "crowd/model_plan.h"
#include "crowd/plan/doubles.h"
#include "twinbit/crowd.h"

namespace twinbit::detail {

/// What devices need not know of a character.
struct HostNotes {
  /// What rounding took from its position, which would add up over many changes.
  std::array<float, 3> position_rest{};
  uint8_t played = 1;  ///< The clips of `play` come first.
  uint8_t layers = 0;  ///< A bit for each index of `set_layer`.
};

class CharacterState {
 public:
  /// At rest. Changes check their arguments, in the name of `operation`.
  CharacterState(const char* operation, const ModelPlan& model, int64_t now);
  /// From its words, to be changed at `now`.
  CharacterState(const char* operation, const ModelPlan& model, int64_t now, posing::Table words,
                 HostNotes notes);

  void set_place(const Transform& place);
  void steer(const Steering& steering);
  void play(const Playback& playback);
  void set_speed(double speed);
  void set_layer(int index, const Layer& layer);
  void fade_layer(int index, float weight, double fade);
  void remove_layer(int index);

  /// Ends the changes. The words last as long as this.
  std::span<const int32_t> finish();
  HostNotes notes() const { return notes_; }

 private:
  posing::LayerRecord record_of(const Playback& playback, float weight) const;
  void start_fade(posing::LayerRecord& layer, float from, float to, double fade) const;
  bool travels() const;
  void take_travel_into_place(posing::Table words);
  int position_of(int index) const;
  bool has_layer(int index) const { return (notes_.layers >> index & 1) != 0; }
  void insert(int position, const posing::LayerRecord& layer);
  void erase(int position, int count);
  void drop_played(int count);

  const char* operation_;
  const ModelPlan& model_;
  int64_t now_;
  HostNotes notes_;
  posing::CharacterRecord record_{};
  std::array<posing::LayerRecord, posing::kMostClips> layers_;
  std::array<int32_t, (1 + posing::kMostClips) * posing::kRecordWords> words_;
};

}  // namespace twinbit::detail
