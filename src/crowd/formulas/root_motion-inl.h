// Where a character is. A clip's way over the ground is taken as steady: a line, or an arc. That is
// undone in the pose, and carries the character's place instead, by as much as the layer counts.

/// A turn about y, and a way over the ground.
struct Motion {
  Quad rotation;
  Triple way;
};

TWINBIT_FORMULA Motion no_motion() {
  const Motion motion = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}};
  return motion;
}

TWINBIT_FORMULA Motion motion_of(ClipRecord clip, int64_t loops, float share) {
  const float unit = 5.9604644775390625e-8f;  // 2^-24, as a float holds 24 bits.
  float turns = float(int(uint64_t(loops) * uint64_t(int64_t(clip.turn))) >> 8) * unit +
                float(clip.turn >> 8) * unit * share;
  turns = turns > 0.5f ? turns - 1.0f : (turns < -0.5f ? turns + 1.0f : turns);
  const Triple half_turn = {0.0f, turns * 3.14159265f, 0.0f};
  const Quad rotation = snapped(turn_of(half_turn));
  const Triple centre = {clip.centre_x, 0.0f, clip.centre_z};
  const Triple moved_centre = rotated(rotation, centre);
  const float count = float(int(clamped(loops, int64_t(-16777216), int64_t(16777216)))) + share;
  const Triple way = {clip.travel_x * count + (centre.x - moved_centre.x), 0.0f,
                      clip.travel_z * count + (centre.z - moved_centre.z)};
  const Motion motion = {rotation, snapped(way)};
  return motion;
}

TWINBIT_FORMULA Motion motion_over(ClipRecord clip, int64_t ticks) {
  const Loops loops = loops_in(ticks, clip.duration);
  return motion_of(clip, loops.whole, seconds_of(loops.rest) * clip.inverse_duration);
}

TWINBIT_FORMULA Pose moved(Pose place, Motion motion) {
  const Triple scaled_way = {motion.way.x * place.scale.x, 0.0f, motion.way.z * place.scale.z};
  const Triple way = rotated(place.rotation, snapped(scaled_way));
  const Pose result = {
      snapped(product(place.rotation, motion.rotation)),
      {place.position.x + way.x, place.position.y + way.y, place.position.z + way.z},
      place.scale};
  return result;
}

TWINBIT_FORMULA int64_t share_of_progress(LayerRecord layer, int64_t duration, int64_t from,
                                          int64_t to, float share) {
  const uint64_t ticks =
      uint64_t(progress_of(layer, duration, to)) - uint64_t(progress_of(layer, duration, from));
  return scaled(int64_t(ticks), int64_t(int(share * 16777216.0f)) * 256);
}

/// The integral of a share that changes steadily until the character has settled, and then stays.
TWINBIT_FORMULA Motion travel_of(CharacterRecord character, LayerRecord layer, ClipRecord clip,
                                 int64_t now) {
  const float passed = share_passed(now - character.changed, character.settle_rate);
  const float excess = (layer.first_share - layer.last_share) * (1.0f - passed * 0.5f);
  const int64_t fading_end = now < character.settled ? now : character.settled;
  return motion_over(
      clip, int64_t(uint64_t(share_of_progress(layer, clip.duration, character.changed, now,
                                               layer.last_share)) +
                    uint64_t(share_of_progress(layer, clip.duration, character.changed, fading_end,
                                               excess))));
}

TWINBIT_FORMULA Pose carried_place(Table clips, Table character, int64_t now) {
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  Pose place = {record.rotation, record.position, record.scale};
  for (int index = 0; index < record.layers; ++index) {
    const LayerRecord layer = layer_of(character, index);
    if ((layer.flags & kTravels) == 0) continue;
    place =
        moved(place, travel_of(record, layer, TWINBIT_LOAD(ClipRecord, clips, layer.clip), now));
  }
  return place;
}

TWINBIT_FORMULA Pose moving_place(Table clips, Table character, int64_t now) {
  const Pose place = carried_place(clips, character, now);
  Motion undone = no_motion();
  bool undoes = false;
  for (int index = 0; index < TWINBIT_LOAD(CharacterRecord, character, 0).layers; ++index) {
    const LayerRecord layer = layer_of(character, index);
    const bool stays = (layer.flags & kStaysInPlace) != 0;
    undoes = undoes || stays;
    if (!undoes || layer.mask >= 0 || (layer.flags & (kAdds | kAddsFromRest)) != 0) continue;
    const ClipRecord clip = TWINBIT_LOAD(ClipRecord, clips, layer.clip);
    const float share = clip_time_of(layer, clip.duration, now) * clip.inverse_duration;
    const Motion own = stays ? motion_of(clip, int64_t(0), -share) : no_motion();
    const float weight = weight_of(layer, now);
    const Motion mixed = {
        along(undone.rotation, way_between(undone.rotation, own.rotation, weight)),
        along(undone.way, way_between(undone.way, own.way, weight))};
    undone = weight == 1.0f ? own : (weight == 0.0f ? undone : mixed);
  }
  return moved(place, undone);
}

/// What the character's roots hang from.
TWINBIT_FORMULA Pose place_in(PoseJob job, Table character, int64_t now) {
  const Pose nowhere = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}, {1.0f, 1.0f, 1.0f}};
  if (job.is_placed == 0) return nowhere;
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  int flags = 0;
  for (int index = 0; index < record.layers; ++index) flags |= layer_of(character, index).flags;
  if ((flags & kStaysInPlace) != 0) return moving_place(job.clips, character, now);
  const Pose place = {record.rotation, record.position, record.scale};
  return place;
}
