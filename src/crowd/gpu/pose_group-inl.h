// Posing on a GPU. A group takes a few characters, and keeps their frames in shared memory.
//
// A thread samples one node of one character, and holds it until the node's level comes. Neighbours
// have the same node of other characters, so narrow levels still fill a warp, and branches agree.
// Then a thread takes one row of one palette entry for all the characters, which makes the stores
// contiguous and loads each inverse bind once.
//
// The back end defines `kThreads`, `sync_group`, the arrays `cursors` and `cursor_counts`, and the
// access to rows of frames and of poses.

/// Odd, so that the same frame of neighbouring characters lies in other banks.
TWINBIT_ROUTINE int rows_for_character(PoseJob job) {
  return ((job.steps + 1) * kFrameRows) | 1;
}

TWINBIT_ROUTINE Frame frame_at(PoseJob job, int first_row) {
  Frame frame;
  for (int row = 0; row < kFrameRows; ++row) frame.rows[row] = frame_row(job, first_row + row);
  return frame;
}

TWINBIT_ROUTINE void set_frame(PoseJob job, int first_row, Frame frame) {
  for (int row = 0; row < kFrameRows; ++row) set_frame_row(job, first_row + row, frame.rows[row]);
}

TWINBIT_ROUTINE void begin_character(PoseJob job, int index, int member) {
  const Table character = character_in(job, index);
  const int64_t now = time_in(job, index);
  const int layers = TWINBIT_LOAD(CharacterRecord, character, 0).layers;
  int count = 0;
  for (int layer = 0; layer < layers; ++layer) {
    const Cursor cursor = cursor_of(job.clips, layer_of(character, layer), now);
    if (covers_all(cursor)) count = 0;
    if (cursor.weight > 0.0f) cursors[count++][member] = cursor;
  }
  cursor_counts[member] = count;
  set_frame(job, member * rows_for_character(job),
            settled(frame_of(place_in(job, character, now))));
}

TWINBIT_ROUTINE Frame local_frame(PoseJob job, Step node, int member) {
  Pose pose = sampled(job.clips, node, cursors[0][member].row, cursors[0][member].time);
  for (int layer = 1; layer < cursor_counts[member]; ++layer)
    pose = under_layer(job.clips, node, pose, cursors[layer][member]);
  return frame_of(pose);
}

TWINBIT_ROUTINE void walk_steps(PoseJob job, int thread, int members) {
  const int member = thread & ((1 << job.group_shift) - 1);
  const int own_rows = member * rows_for_character(job);
  const int steps_at_once = kThreads >> job.group_shift;
  for (int first = 0; first < job.steps; first += steps_at_once) {
    const int last = min(first + steps_at_once, job.steps) - 1;
    const int own = first + (thread >> job.group_shift);
    const Step node = TWINBIT_LOAD(Step, job.walk, min(own, last) * kRecordWords);
    const int own_level = own <= last && member < members ? node.level : -1;
    const int first_level = TWINBIT_LOAD(Step, job.walk, first * kRecordWords).level;
    const int last_level = TWINBIT_LOAD(Step, job.walk, last * kRecordWords).level;
    const Frame local = local_frame(job, node, min(member, members - 1));
    for (int level = first_level; level <= last_level; ++level) {
      if (level == own_level) {
        Frame world =
            settled(composed(frame_at(job, own_rows + node.parent_frame * kFrameRows), local));
        if (job.may_overflow != 0) world = held_in_range(world);
        set_frame(job, own_rows + (own + 1) * kFrameRows, world);
      }
      sync_group();
    }
  }
}

TWINBIT_ROUTINE void write_palettes(PoseJob job, int thread, int first, int members) {
  const int rows = job.entries * kFrameRows;
  for (int item = thread; item < rows; item += kThreads) {
    const int entry = item / kFrameRows;
    const int row = item - entry * kFrameRows;
    const int record = (job.steps + entry) * kRecordWords;
    Frame inverse_bind;
    for (int each = 0; each < kFrameRows; ++each)
      inverse_bind.rows[each] = TWINBIT_LOAD(Quad, job.walk, record + 4 * each);
    int from = TWINBIT_LOAD(int, job.walk, record + kEntryFrameWord) * kFrameRows;
    int64_t to = int64_t(first) * rows + item;
    for (int member = 0; member < members; ++member) {
      set_pose_row(
          job, to,
          product_row(frame_row(job, from + row), frame_row(job, from), row, inverse_bind));
      from += rows_for_character(job);
      to += rows;
    }
  }
}

TWINBIT_ROUTINE void pose_group(PoseJob job, int group, int thread) {
  const int first = group << job.group_shift;
  const int members = min(1 << job.group_shift, job.count - first);
  if (thread < members) begin_character(job, first + thread, thread);
  sync_group();
  walk_steps(job, thread, members);
  write_palettes(job, thread, first, members);
}
