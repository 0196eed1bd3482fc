// Where a character is. A clip's way over the ground is taken as steady: a line, or an arc. The
// plan makes a form of the clip with that taken out. Here the way carries the character's place
// instead.

/// A turn about y, and a way over the ground.
struct Motion {
  Quad rotation;
  Triple way;
};

/// For `loops` + `share` of the clip.
TWINBIT_FORMULA Motion motion_of(ClipRecord clip, int64_t loops, float share) {
  const float unit = 5.9604644775390625e-8f;  // 2^-24, as a float holds 24 bits.
  const float turns = float(int(uint64_t(loops) * uint64_t(int64_t(clip.turn))) >> 8) * unit +
                      float(clip.turn >> 8) * unit * share;
  const float whole_turns = float(int(turns + (turns < 0.0f ? -0.5f : 0.5f)));
  const Triple half_turn = {0.0f, (turns - whole_turns) * 3.14159265f, 0.0f};
  const Quad rotation = snapped(turn_of(half_turn));
  const Triple centre = {clip.centre_x, 0.0f, clip.centre_z};
  const Triple moved_centre = rotated(rotation, centre);
  const float count = float(int(clamped(loops, int64_t(-16777216), int64_t(16777216)))) + share;
  const Triple way = {clip.travel_x * count + (centre.x - moved_centre.x), 0.0f,
                      clip.travel_z * count + (centre.z - moved_centre.z)};
  const Motion motion = {rotation, snapped(way)};
  return motion;
}

TWINBIT_FORMULA Motion motion_over(ClipRecord clip, int64_t ticks, float more_loops) {
  const Loops loops = loops_in(ticks, clip.duration);
  return motion_of(clip, loops.whole,
                   snapped(seconds_of(loops.rest) * clip.inverse_duration + more_loops));
}

/// In a mirror, it turns the other way.
TWINBIT_FORMULA Pose moved(Pose place, Motion motion) {
  const Triple scaled_way = {motion.way.x * place.scale.x, 0.0f, motion.way.z * place.scale.z};
  const Triple way = rotated(place.rotation, snapped(scaled_way));
  const bool mirrors = (place.scale.x < 0.0f) != (place.scale.z < 0.0f);
  const Quad turn = {0.0f, mirrors ? -motion.rotation.y : motion.rotation.y, 0.0f,
                     motion.rotation.w};
  const Pose result = {
      snapped(product(place.rotation, turn)),
      {place.position.x + way.x, place.position.y + way.y, place.position.z + way.z},
      place.scale};
  return result;
}

/// Since `changed`. The excess comes at a rate that falls steadily, as it does under one fade.
TWINBIT_FORMULA Motion travel_of(LayerRecord layer, ClipRecord clip, int64_t changed, int64_t now) {
  const uint64_t ticks = uint64_t(progress_of(layer, clip.duration, now)) -
                         uint64_t(progress_of(layer, clip.duration, changed));
  const int64_t share = int64_t(int(layer.share * 16777216.0f)) * 256;
  const float passed = share_passed(now - changed, layer.excess_rate);
  return motion_over(clip, scaled(int64_t(ticks), share),
                     layer.excess_loops * (passed * (2.0f - passed)));
}

/// `place` is that of the character's record, or differs in its position.
TWINBIT_FORMULA Pose carried(Pose place, Table clips, Table character, int64_t now) {
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  for (int index = 0; index < record.layers; ++index) {
    const LayerRecord layer = layer_of(character, index);
    if (!has_flag(layer, kTravels)) continue;
    place = moved(place, travel_of(layer, clip_of(clips, layer), record.changed, now));
  }
  return place;
}

TWINBIT_FORMULA Pose place_of(Table clips, Table character, int64_t now) {
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  const Pose place = {record.rotation, record.position, record.scale};
  return record.travels != 0 ? carried(place, clips, character, now) : place;
}

/// What the character's roots hang from.
TWINBIT_FORMULA Pose place_in(PoseJob job, Table character, int64_t now) {
  const Pose nowhere = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}, {1.0f, 1.0f, 1.0f}};
  return job.is_placed != 0 ? place_of(job.clips, character, now) : nowhere;
}
