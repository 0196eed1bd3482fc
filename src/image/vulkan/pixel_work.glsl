// The job of pixels.comp and gray_runs.comp, as pixels.cc lays it out.

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Work {
  Job job;
  uint items_per_row;
  uint rows_per_band;
  uint groups_per_band;
  uint bands;
  int result_channels;
  int is_textbook;
  int sources[3];
  int weights[3];
  float reals[8];
};

// The column of an item, its row and its plane. Threads take a band's items in turn.
ivec3 place_of(Work work, uint group, int items_per_thread, int turn) {
  const uint item = (group % work.groups_per_band * items_per_thread + turn) * kThreads + gl_LocalInvocationIndex;
  const uint band = group / work.groups_per_band;
  const uint row = item / work.items_per_row;
  const int y = row < work.rows_per_band ? work.job.top + int(band % work.bands * work.rows_per_band + row) : work.job.bottom;
  return ivec3(item - row * work.items_per_row, y, work.job.front + band / work.bands);
}
