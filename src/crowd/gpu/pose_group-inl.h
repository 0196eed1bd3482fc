// Posing on a GPU. A group first finds the place and the cursors of each of its characters, a
// thread for each. It then poses them in batches, whose frames it keeps in shared memory.
//
// A thread samples one node of one character, and holds it until the node's level comes. Neighbours
// have the same node of other characters, so narrow levels still fill a warp, and branches agree.
// Then a thread takes one row of one palette entry for the whole batch, which makes the stores
// contiguous and loads each inverse bind once.
//
// The back end defines `kThreads`, `sync_group`, `level_of`, `cursor_counts`, and the access to
// cursors and to rows of frames and of poses. The rows hold the places, and then the batch's nodes.

TWINBIT_ROUTINE Frame frame_at(PoseJob job, int first_row) {
  Frame frame;
  for (int row = 0; row < kFrameRows; ++row) frame.rows[row] = frame_row(job, first_row + row);
  return frame;
}

TWINBIT_ROUTINE void set_frame(PoseJob job, int first_row, Frame frame) {
  for (int row = 0; row < kFrameRows; ++row) set_frame_row(job, first_row + row, frame.rows[row]);
}

/// Where a member of the batch would have frame 0, which is kept with the places instead.
TWINBIT_ROUTINE int rows_of_member(PoseJob job, int member) {
  return (job.group_size - 1) * kFrameRows + member * job.member_rows;
}

TWINBIT_ROUTINE void begin_character(PoseJob job, int index, int own) {
  const Table character = character_in(job, index);
  const int64_t now = time_in(job, index);
  const int layers = TWINBIT_LOAD(CharacterRecord, character, 0).layers;
  int count = 0;
  for (int layer = 0; layer < layers; ++layer) {
    const Cursor cursor = cursor_of(job.clips, layer_of(character, layer), now);
    if (covers_all(cursor)) count = 0;
    if (cursor.weight > 0.0f) set_cursor(job, count++ * job.group_size + own, cursor);
  }
  cursor_counts[own] = count;
  set_frame(job, own * kFrameRows, settled(frame_of(place_in(job, character, now))));
}

TWINBIT_ROUTINE Frame local_frame(PoseJob job, Step node, int own) {
  const Cursor lowest = cursor_at(job, own);
  Pose pose = sampled(job.clips, node, lowest.row, lowest.time);
  for (int layer = 1; layer < cursor_counts[own]; ++layer)
    pose = under_layer(job.clips, node, pose, cursor_at(job, layer * job.group_size + own));
  return frame_of(pose);
}

TWINBIT_ROUTINE void walk_steps(PoseJob job, int thread, int first_member, int members) {
  const int member = thread & ((1 << job.batch_shift) - 1);
  const int own = first_member + min(member, members - 1);
  const int own_rows = rows_of_member(job, member);
  const int steps_at_once = kThreads >> job.batch_shift;
  for (int first = 0; first < job.steps; first += steps_at_once) {
    const int last = min(first + steps_at_once, job.steps) - 1;
    const int index = first + (thread >> job.batch_shift);
    const Step node = TWINBIT_LOAD(Step, job.walk, min(index, last) * kRecordWords);
    const int own_level = index <= last && member < members ? node.level : -1;
    const int first_level = level_of(job, first);
    const int last_level = level_of(job, last);
    const int parent_row =
        node.parent_frame == 0 ? own * kFrameRows : own_rows + node.parent_frame * kFrameRows;
    const Frame local = local_frame(job, node, own);
    for (int level = first_level; level <= last_level; ++level) {
      if (level == own_level) {
        Frame world = settled(composed(frame_at(job, parent_row), local));
        if (job.may_overflow != 0) world = held_in_range(world);
        set_frame(job, own_rows + (index + 1) * kFrameRows, world);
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
    int from =
        rows_of_member(job, 0) + TWINBIT_LOAD(int, job.walk, record + kEntryFrameWord) * kFrameRows;
    int64_t to = int64_t(first) * rows + item;
    for (int member = 0; member < members; ++member) {
      set_pose_row(
          job, to,
          product_row(frame_row(job, from + row), frame_row(job, from), row, inverse_bind));
      from += job.member_rows;
      to += rows;
    }
  }
}

TWINBIT_ROUTINE void pose_group(PoseJob job, int group, int thread) {
  const int first = group * job.group_size;
  const int count = min(job.group_size, job.count - first);
  if (thread < count) begin_character(job, first + thread, thread);
  for (int done = 0; done < count; done += 1 << job.batch_shift) {
    const int members = min(1 << job.batch_shift, count - done);
    sync_group();
    walk_steps(job, thread, done, members);
    write_palettes(job, thread, first + done, members);
  }
}
