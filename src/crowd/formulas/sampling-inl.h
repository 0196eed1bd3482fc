// One node of one character, from the tables.

TWINBIT_FORMULA Table character_in(PoseJob job, int index) {
  return table_after(job.characters, int64_t(index) * job.character_words);
}

TWINBIT_FORMULA int64_t time_in(PoseJob job, int index) {
  return job.has_times != 0 ? TWINBIT_LOAD(int64_t, job.times, 2 * index) : job.now;
}

TWINBIT_FORMULA int key_among(Table clips, int crowded, float time) {
  const int list = crowded - kCrowdedKey;
  const int count = TWINBIT_LOAD(int, clips, list);
  return TWINBIT_LOAD(int, clips, list + 2 + 2 * last_begun(clips, list + 1, count, 2, time));
}

TWINBIT_FORMULA int key_at(Table clips, int place, float time) {
  const int key = TWINBIT_LOAD(int, clips, place);
  return key >= kCrowdedKey ? key_among(clips, key, time) : key;
}

TWINBIT_FORMULA Quad cubic_at(Table clips, int key, float time) {
  const int at = key - kCubicKey;
  return cubic(TWINBIT_LOAD(Quad, clips, at), TWINBIT_LOAD(Quad, clips, at + 4),
               TWINBIT_LOAD(Quad, clips, at + 8), TWINBIT_LOAD(Quad, clips, at + 12),
               TWINBIT_LOAD(Quad, clips, at + 16), time);
}

TWINBIT_FORMULA Quad rotation_at(Table clips, int place, float time) {
  const int key = key_at(clips, place, time);
  if (key >= kCubicKey) return cubic_rotation(cubic_at(clips, key, time));
  return along(TWINBIT_LOAD(Quad, clips, key), way_at(TWINBIT_LOAD(Quad, clips, key + 4), time));
}

TWINBIT_FORMULA Triple vector_at(Table clips, int place, float time) {
  const int key = key_at(clips, place, time);
  if (key >= kCubicKey) return cubic_vector(cubic_at(clips, key, time));
  const Quad padded = TWINBIT_LOAD(Quad, clips, key);
  const Triple value = {padded.x, padded.y, padded.z};
  return along(value, way_at(TWINBIT_LOAD(Quad, clips, key + 4), time));
}

TWINBIT_FORMULA Pose sampled(Table clips, Step node, int row, float time) {
  Pose pose = {node.rotation, node.position, node.scale};
  if (node.rotation_column >= 0)
    pose.rotation = rotation_at(clips, row + node.rotation_column, time);
  if (node.position_column >= 0) pose.position = vector_at(clips, row + node.position_column, time);
  if (node.scale_column >= 0) pose.scale = vector_at(clips, row + node.scale_column, time);
  return pose;
}

TWINBIT_FORMULA float weight_at(Table clips, Cursor cursor, int mask_node) {
  if (cursor.mask < 0) return cursor.weight;
  return cursor.weight * TWINBIT_LOAD(float, clips, cursor.mask + mask_node);
}

/// Goes `weight` of the way to the layer's pose, or adds that much of how it differs from its
/// start.
TWINBIT_FORMULA Pose under_layer(Table clips, Step node, Pose beneath, Cursor cursor) {
  const float weight = weight_at(clips, cursor, node.mask_node);
  if (weight == 0.0f) return beneath;
  const Pose to = sampled(clips, node, cursor.row, cursor.time);
  if (weight == 1.0f && cursor.additive_row < 0) return to;
  const Pose from =
      cursor.additive_row < 0 ? beneath : sampled(clips, node, cursor.additive_row, 0.0f);
  Pose pose = beneath;
  if (node.rotation_column >= 0)
    pose.rotation = along(beneath.rotation, way_between(from.rotation, to.rotation, weight));
  if (node.position_column >= 0)
    pose.position = along(beneath.position, way_between(from.position, to.position, weight));
  if (node.scale_column >= 0)
    pose.scale = along(beneath.scale, way_between(from.scale, to.scale, weight));
  return pose;
}
