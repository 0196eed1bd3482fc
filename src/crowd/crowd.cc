// Who is in a crowd, and in which row.
#include "twinbit/crowd.h"

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/memory_errors.h"
#include "core/recycled.h"
#include "core/run.h"
#include "crowd/character_state.h"
#include "crowd/checks.h"
#include "crowd/mirrored_rows.h"
#include "crowd/plan/clip_tables.h"
#include "crowd/plan/walk.h"
#include "crowd/pose_plan.h"

namespace twinbit {

using namespace detail;
using namespace posing;

namespace {

constexpr int64_t kMostCharacters = 1 << 28;
constexpr uint32_t kLastGeneration = UINT32_MAX;

struct Slot {
  int32_t kind = -1;  // -1 while it is free.
  int32_t row = -1;   // Then, the next that is free.
  uint32_t generation = 0;
  HostNotes notes;
};

struct Ranks {
  MirroredRows rows;
  std::vector<int32_t> slots;  // By row.
  int64_t reserved = 0;
  int64_t stretched = 0;  // Those whose scale is not uniform.
};

int stretched_in(Table words) {
  return is_uniform(read_as<CharacterRecord>(words, 0).scale) ? 0 : 1;
}

void check_fits_compact(const char* operation, PoseOutput output, int64_t stretched) {
  if (output != PoseOutput::compact || stretched == 0) return;
  refuse(
      "{}: a character's place has a scale that is not uniform, which a compact palette cannot "
      "hold; use the palette of matrices",
      operation);
}

}  // namespace

struct Crowd::State {
  bool has(Character character) const {
    return character.slot >= 0 && character.slot < std::ssize(slots) &&
           slots[character.slot].kind >= 0 &&
           slots[character.slot].generation == character.generation;
  }

  const Slot& slot_of(const char* operation, Character character) const {
    if (!has(character))
      refuse("{}: the character is not in this crowd; it may have been removed", operation);
    return slots[character.slot];
  }

  Ranks& ranks_of(const char* operation, int kind) {
    check_index(operation, "kinds", kind, std::ssize(kinds));
    return ranks[kind];
  }

  const ModelPlan& model_of(const Slot& slot) const { return kinds[slot.kind].plan(); }
  Table words_of(const Slot& slot) const { return ranks[slot.kind].rows.row(slot.row); }

  /// If `edit` throws, the character is as it was.
  template <class Edit>
  void change(const char* operation, Character character, const Edit& edit) {
    const StandardFloatMode mode;
    const Slot& slot = slot_of(operation, character);
    CharacterState state(operation, model_of(slot), now, words_of(slot), slot.notes);
    edit(state);
    const std::span<const int32_t> words = state.finish();
    const int stretching = stretched_in(words.data()) - stretched_in(words_of(slot));
    ranks[slot.kind].rows.set_row(slot.row, words);
    ranks[slot.kind].stretched += stretching;
    slots[character.slot].notes = state.notes();
  }

  PoseJob job_for(const char* operation, const Slot& slot, PoseOutput output,
                  std::optional<double> when) const {
    const Walk& walk = checked_walk(operation, model_of(slot), output);
    check_fits_compact(operation, output, stretched_in(words_of(slot)));
    PoseJob job = walk.job;
    job.clips = model_of(slot).clips->on_host();
    job.walk = static_cast<Table>(walk.table.on_host().address());
    job.characters = words_of(slot);
    job.now = when ? checked_ticks(operation, "the time", *when) : now;
    job.count = 1;
    return job;
  }

  std::vector<Model> kinds;
  std::vector<Ranks> ranks;
  std::vector<Slot> slots;
  int32_t first_free = -1;
  double time = 0;
  int64_t now = 0;
  int64_t bytes_sent = 0;
};

Crowd::Crowd(std::vector<Model> kinds) : state_(std::make_unique<State>()) {
  state_->ranks = std::vector<Ranks>(kinds.size());
  state_->kinds = std::move(kinds);
}

Crowd::Crowd(Crowd&&) noexcept = default;
Crowd& Crowd::operator=(Crowd&&) noexcept = default;
Crowd::~Crowd() = default;

std::span<const Model> Crowd::kinds() const {
  return state_->kinds;
}

void Crowd::reserve(int kind, int64_t characters, int clips) {
  Ranks& ranks = state_->ranks_of("reserve", kind);
  if (characters < 0 || characters > kMostCharacters || clips < 1 || clips > kMostClips) {
    refuse("reserve: {} characters of {} clips were asked for; the limits are 0 to {}, and 1 to {}",
           characters, clips, kMostCharacters, kMostClips);
  }
  with_memory_errors("a crowd", [&] {
    ranks.rows.reserve(characters, (1 + clips) * kRecordWords);
    ranks.slots.reserve(characters);
    ranks.reserved = std::max(ranks.reserved, characters);
    int64_t all = 0;
    for (const Ranks& each : state_->ranks) all += std::max(each.reserved, each.rows.count());
    state_->slots.reserve(all);
  });
}

void Crowd::set_time(double time) {
  state_->now = checked_ticks("set_time", "the time", time);
  state_->time = time;
}

double Crowd::time() const {
  return state_->time;
}

Character Crowd::spawn(int kind, const Transform& place) {
  const StandardFloatMode mode;
  State& crowd = *state_;
  Ranks& ranks = crowd.ranks_of("spawn", kind);
  CharacterState state("spawn", crowd.kinds[kind].plan(), crowd.now);
  state.set_place(place);
  const auto row = static_cast<int32_t>(ranks.rows.count());
  with_memory_errors("a crowd", [&] {
    if (crowd.first_free < 0) {
      if (std::ssize(crowd.slots) == kMostCharacters)
        refuse("spawn: a crowd holds at most {} characters", kMostCharacters);
      crowd.slots.emplace_back();
      crowd.first_free = static_cast<int32_t>(crowd.slots.size() - 1);
    }
    ranks.slots.resize(row + 1);
    ranks.rows.set_row(row, state.finish());
  });
  ranks.stretched += stretched_in(ranks.rows.row(row));
  ranks.slots[row] = crowd.first_free;
  Slot& slot = crowd.slots[crowd.first_free];
  crowd.first_free = slot.row;
  slot = {kind, row, slot.generation + 1, state.notes()};
  return {ranks.slots[row], slot.generation};
}

void Crowd::remove(Character character) {
  State& crowd = *state_;
  const Slot slot = crowd.slot_of("remove", character);
  Ranks& ranks = crowd.ranks[slot.kind];
  ranks.stretched -= stretched_in(crowd.words_of(slot));
  ranks.rows.remove_row(slot.row);
  ranks.slots[slot.row] = ranks.slots[ranks.rows.count()];
  crowd.slots[ranks.slots[slot.row]].row = slot.row;
  crowd.slots[character.slot] = {.row = crowd.first_free, .generation = slot.generation};
  if (slot.generation != kLastGeneration) crowd.first_free = character.slot;
}

bool Crowd::has(Character character) const {
  return state_->has(character);
}

int64_t Crowd::count(int kind) const {
  return state_->ranks_of("count", kind).rows.count();
}

int Crowd::kind_of(Character character) const {
  return state_->slot_of("kind_of", character).kind;
}

int64_t Crowd::row_of(Character character) const {
  return state_->slot_of("row_of", character).row;
}

Character Crowd::at_row(int kind, int64_t row) const {
  const Ranks& ranks = state_->ranks_of("at_row", kind);
  check_index("at_row", "rows", row, ranks.rows.count());
  return {ranks.slots[row], state_->slots[ranks.slots[row]].generation};
}

void Crowd::set_place(Character character, const Transform& place) {
  state_->change("set_place", character, [&](CharacterState& state) { state.set_place(place); });
}

void Crowd::steer(Character character, const Steering& steering) {
  state_->change("steer", character, [&](CharacterState& state) { state.steer(steering); });
}

Transform Crowd::place(Character character) const {
  const StandardFloatMode mode;
  const Slot& slot = state_->slot_of("place", character);
  return transform_of(
      place_of(state_->model_of(slot).clips->on_host(), state_->words_of(slot), state_->now));
}

void Crowd::play(Character character, const Playback& playback) {
  state_->change("play", character, [&](CharacterState& state) { state.play(playback); });
}

void Crowd::set_speed(Character character, double speed) {
  state_->change("set_speed", character, [&](CharacterState& state) { state.set_speed(speed); });
}

double Crowd::clip_time(Character character) const {
  const StandardFloatMode mode;
  const Slot& slot = state_->slot_of("clip_time", character);
  const LayerRecord layer = layer_of(state_->words_of(slot), slot.notes.played - 1);
  const int64_t duration = clip_of(state_->model_of(slot).clips->on_host(), layer).duration;
  return static_cast<double>(progress_of(layer, duration, state_->now)) / kTicksPerSecond;
}

void Crowd::set_layer(Character character, int index, const Layer& layer) {
  state_->change("set_layer", character,
                 [&](CharacterState& state) { state.set_layer(index, layer); });
}

void Crowd::fade_layer(Character character, int index, float weight, double fade) {
  state_->change("fade_layer", character,
                 [&](CharacterState& state) { state.fade_layer(index, weight, fade); });
}

void Crowd::remove_layer(Character character, int index) {
  state_->change("remove_layer", character,
                 [&](CharacterState& state) { state.remove_layer(index); });
}

std::vector<Array<float>> Crowd::pose(PoseOutput output, const Placement& where) {
  const Device holder = where.stream() != nullptr ? where.stream()->device() : Device::cpu();
  std::vector<Array<float>> poses;
  poses.reserve(kinds().size());
  for (int kind = 0; kind < std::ssize(kinds()); ++kind)
    poses.emplace_back(pose_shape(kinds()[kind], output, count(kind)), holder);
  pose(where, poses, output);
  return poses;
}

void Crowd::pose(const Placement& where, ViewList poses, PoseOutput output) {
  State& crowd = *state_;
  if (poses.size() != crowd.kinds.size()) {
    refuse("pose: the crowd has {} kinds, but there are {} arrays of poses; give one for each",
           crowd.kinds.size(), poses.size());
  }
  Recycled<AnyView> written;
  for (int kind = 0; kind < std::ssize(crowd.kinds); ++kind) {
    checked_walk("pose", crowd.kinds[kind].plan(), output);
    check_fits_compact("pose", output, crowd.ranks[kind].stretched);
    const AnyView& all = poses[kind];
    const bool has_spare_rows = all.rank() > 0 && all.shape()[0] > count(kind);
    written.push_back(has_spare_rows ? all.slice(0, 0, count(kind)) : all);
    check_poses("pose", written.back(), pose_shape(crowd.kinds[kind], output, count(kind)));
  }
  require_separate("pose", std::span<const AnyView>(), std::span<const AnyView>(written));
  crowd.bytes_sent = 0;
  Recycled<Cast> casts;
  for (size_t kind = 0; kind < written.size(); ++kind) {
    if (written[kind].empty()) continue;
    casts.push_back({.model = &crowd.kinds[kind].plan(),
                     .characters = crowd.ranks[kind].rows.view(),
                     .now = crowd.now,
                     .poses = written[kind]});
  }
  pose_casts("pose", where, casts, output);
  for (Ranks& ranks : crowd.ranks) crowd.bytes_sent += ranks.rows.take_bytes_sent();
}

void Crowd::pose_one(Character character, std::span<float> pose, PoseOutput output,
                     std::optional<double> time) const {
  const StandardFloatMode mode;
  const Slot& slot = state_->slot_of("pose_one", character);
  PoseJob job = state_->job_for("pose_one", slot, output, time);
  const Shape shape = pose_shape(state_->kinds[slot.kind], output, 1);
  if (std::ssize(pose) != shape.count())
    refuse("pose_one: a pose has {} floats, but there is room for {}", shape.count(), pose.size());
  if (pose.empty()) return;
  Recycled<Quad> rows;
  rows.resize(job.entries * job.frame_rows);
  job.poses = rows.data();
  pose_reference(job);
  if (output == PoseOutput::morph_weights) {
    for (int weight = 0; weight < job.entries; ++weight) pose[weight] = rows[3 * weight].w;
  } else {
    std::memcpy(pose.data(), rows.data(), pose.size_bytes());
  }
}

Matrix3x4 Crowd::node_matrix(Character character, int node, std::optional<double> time) const {
  const StandardFloatMode mode;
  const Slot& slot = state_->slot_of("node_matrix", character);
  const ModelPlan& model = state_->model_of(slot);
  check_index("node_matrix", "nodes", node, std::ssize(model.rig->nodes));
  return world_matrix_of(state_->job_for("node_matrix", slot, PoseOutput::joints, time), model,
                         node);
}

int64_t Crowd::bytes_sent() const {
  return state_->bytes_sent;
}

}  // namespace twinbit
