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

/// By its own speed and its layers' travel, as if it were not steered round.
TWINBIT_FORMULA Pose travelled(Pose place, Table clips, Table character, int64_t now) {
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  if (record.speed != 0.0f) {
    const int64_t since = clamped(now - record.changed, int64_t(0), int64_t(1) << 53);
    const Triple ahead = {0.0f, 0.0f, record.speed * seconds_of(since)};
    const Motion motion = {{0.0f, 0.0f, 0.0f, 1.0f}, snapped(ahead)};
    place = moved(place, motion);
  }
  for (int index = 0; index < record.layers; ++index) {
    const LayerRecord layer = layer_of(character, index);
    if (!has_flag(layer, kTravels)) continue;
    place = moved(place, travel_of(layer, clip_of(clips, layer), record.changed, now));
  }
  return place;
}

/// `place` is that of the character's record, or differs in its position. The way that it makes
/// while it turns is bent into an arc, and the rest goes on from the arc's end.
TWINBIT_FORMULA Pose carried(Pose place, Table clips, Table character, int64_t now) {
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  if (record.turn_span == 0) return travelled(place, clips, character, now);
  const int64_t turned = clamped(now - record.changed, int64_t(0), int64_t(record.turn_span) << 16);
  const Pose origin = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}, place.scale};
  const Triple bent = travelled(origin, clips, character, record.changed + turned).position;
  const Pose all = travelled(origin, clips, character, now);

  const float half_angle = snapped(record.half_turn_rate * seconds_of(turned));
  const Triple half_turn = {0.0f, half_angle, 0.0f};
  const Triple quarter_turn = {0.0f, half_angle * 0.5f, 0.0f};
  const Quad turn = snapped(turn_of(half_turn));
  const Triple along_chord = rotated(snapped(turn_of(quarter_turn)), bent);
  const float shortening = sine_over_angle(half_angle * half_angle);
  const Triple rest = {all.position.x - bent.x, 0.0f, all.position.z - bent.z};
  const Triple onwards = rotated(turn, snapped(rest));
  const Triple own_way = {along_chord.x * shortening + onwards.x, 0.0f,
                          along_chord.z * shortening + onwards.z};
  const Triple way = rotated(place.rotation, snapped(own_way));
  const Pose result = {
      snapped(product(place.rotation, snapped(product(turn, all.rotation)))),
      {place.position.x + way.x, place.position.y + way.y, place.position.z + way.z},
      place.scale};
  return result;
}

TWINBIT_FORMULA Pose place_of(Table clips, Table character, int64_t now) {
  const CharacterRecord record = TWINBIT_LOAD(CharacterRecord, character, 0);
  const Pose place = {record.rotation, record.position, record.scale};
  return carried(place, clips, character, now);
}

/// What the character's roots hang from.
TWINBIT_FORMULA Pose place_in(PoseJob job, Table character, int64_t now) {
  const Pose nowhere = {{0.0f, 0.0f, 0.0f, 1.0f}, {0.0f, 0.0f, 0.0f}, {1.0f, 1.0f, 1.0f}};
  return job.is_placed != 0 ? place_of(job.clips, character, now) : nowhere;
}
