// Integer box blur of slim planes on a GPU, in what C++ and GLSL have in common.
//
// A thread slides the sum of one column of samples down a strip, so a short row keeps as many
// threads busy as it has samples. The threads of a strip are a team, and a group has several. After
// each round of rows, a thread for each row and channel turns the sums into running totals, and a
// window is then the difference of two. Sums are exact, or wrap in a way that the difference
// undoes.
//
// The back end defines `Sum`, `kSourceBytes`, `kResultBytes`, `kWeighted`, `work`, `thread`, its
// `column`, `totals` with `kRoundRows` for each thread, `sync_group`, and the access and division
// below.

TWINBIT_ROUTINE uint count_at(SlimAxis axis, int index) {
  if (work.counts_inside == 0) return 2 * axis.radius + 1;
  return min(index + axis.radius, axis.size - 1) - max(index - axis.radius, 0) + 1;
}

TWINBIT_ROUTINE int alpha_offset() {
  return work.channels - 1 - column.channel;
}

TWINBIT_ROUTINE int64_t in_row(int64_t address, int row_step, int y) {
  return address + TWINBIT_CAST(int64_t, y) * row_step;
}

TWINBIT_ROUTINE Sum term_in(int y) {
  const int64_t address = in_row(column.source, work.source_row_step, y);
  const uint value = load_bits(address, kSourceBytes);
  if (kWeighted) {
    const uint alpha = load_bits(address + alpha_offset() * work.source.channel_step, kSourceBytes);
    return alpha_offset() == 0 ? value : value * alpha;
  }
  return kSourceBytes == 1 ? value : (value ^ work.source_sign) - work.source_sign;
}

/// For any row. The source may have only those that the outputs need, so no others are read.
TWINBIT_ROUTINE Sum term_near(int y) {
  const int nearest = min(max(y, 0), min(work.y.end_output + work.y.radius, work.y.size) - 1);
  const Sum term = term_in(nearest);
  return nearest == y || work.replicates != 0 ? term : 0;
}

/// The first row's window, but for its last term.
TWINBIT_ROUTINE Sum first_sum() {
  const int end = column.top + work.y.radius;
  Sum sum = 0;
  int y = column.top - work.y.radius;
  for (; y + kRoundRows <= end; y += kRoundRows) {
    TWINBIT_UNROLLED for (int row = 0; row < kRoundRows; ++row) sum += term_near(y + row);
  }
  for (; y < end; y += 2) sum += term_near(y) + term_near(y + 1);
  return sum;
}

/// Shares a round's sums. `sum` and the result are as from `first_sum`, for this round and the
/// next.
TWINBIT_ROUTINE Sum slide(Sum sum, int y, bool is_inside) {
  const int radius = work.y.radius;
  Sum entering[kRoundRows];
  Sum leaving[kRoundRows];
  TWINBIT_UNROLLED for (int row = 0; row < kRoundRows; ++row) {
    entering[row] = is_inside ? term_in(y + row + radius) : term_near(y + row + radius);
    leaving[row] = is_inside ? term_in(y + row - radius) : term_near(y + row - radius);
  }
  const int pitch = work.pitch;
  const int own = column.totals + (column.pixel + 1) * work.channels + column.channel;
  TWINBIT_UNROLLED for (int row = 0; row < kRoundRows; ++row) {
    totals[own + row * pitch] = sum + entering[row];
    sum += entering[row] - leaving[row];
  }
  return sum;
}

/// A row begins with a pixel of zeros.
TWINBIT_ROUTINE void total_rows() {
  const int kAtOnce = 8;
  const int step = work.channels;
  if (thread >= work.teams * kRoundRows * step) return;
  int at = thread / step * work.pitch + thread % step;
  const int last = at + work.x.size * step;
  Sum total = 0;
  totals[at] = 0;
  for (; at + kAtOnce * step <= last; at += kAtOnce * step) {
    Sum sums[kAtOnce];
    TWINBIT_UNROLLED for (int k = 0; k < kAtOnce; ++k) sums[k] = totals[at + (k + 1) * step];
    TWINBIT_UNROLLED for (int k = 0; k < kAtOnce; ++k) totals[at + (k + 1) * step] = total +=
        sums[k];
  }
  for (; at < last; at += step) totals[at + step] = total += totals[at + step];
}

/// The sum of this thread's window, in the row and channel whose totals begin at `first`.
TWINBIT_ROUTINE Sum window_sum(int first, bool repeats_ends) {
  const int step = work.channels;
  const int size = work.x.size;
  const int left = column.pixel - work.x.radius;
  const int right = column.pixel + work.x.radius + 1;
  const Sum sum = totals[first + min(right, size) * step] - totals[first + max(left, 0) * step];
  if (!repeats_ends) return sum;
  const Sum last = totals[first + size * step] - totals[first + (size - 1) * step];
  return sum + max(-left, 0) * totals[first + step] + max(right - size, 0) * last;
}

/// A plain round is whole, and has one count and no repeated ends.
TWINBIT_ROUTINE void write_rows(int y, bool is_plain) {
  const uint line = count_at(work.x, column.pixel) * count_at(work.z, column.plane);
  const uint sign = kResultBytes == 1 ? 0 : work.result_sign;
  const bool repeats_ends = !is_plain && work.replicates != 0;
  uint means[kRoundRows];
  TWINBIT_UNROLLED for (int row = 0; row < kRoundRows; ++row) {
    const int first = column.totals + row * work.pitch + column.channel;
    Sum divisor = line * (is_plain ? 2 * work.y.radius + 1 : count_at(work.y, y + row));
    if (kWeighted && alpha_offset() != 0)
      divisor = max(window_sum(first + alpha_offset(), repeats_ends), TWINBIT_CAST(Sum, 1));
    const Sum lift = divisor * sign + (work.rounds_to_nearest != 0 ? divisor / 2 : 0);
    means[row] = quotient_of(window_sum(first, repeats_ends) + lift, divisor) ^ sign;
  }
  const int row_step = work.result_row_step;
  TWINBIT_UNROLLED for (int row = 0; row < kRoundRows; ++row) {
    if (is_plain || y + row < column.bottom)
      store_bits(in_row(column.result, row_step, y + row), kResultBytes, means[row]);
  }
}

TWINBIT_ROUTINE int64_t column_in(SampleAddresses samples) {
  return samples.origin + column.plane * samples.plane_step + column.pixel * samples.pixel_step +
         column.channel * samples.channel_step;
}

/// A thread that is left over gets no rows.
TWINBIT_ROUTINE void find_column(uint group) {
  const uint own = thread;
  const uint channels = work.channels;
  const uint samples = work.x.size * channels;
  const uint team = own / samples;
  const uint strip = group * work.teams + team;
  column.plane = work.z.first_output + TWINBIT_CAST(int, strip / work.strips);
  column.pixel = TWINBIT_CAST(int, own % samples / channels);
  column.channel = TWINBIT_CAST(int, own % channels);
  column.top = work.y.first_output + TWINBIT_CAST(int, strip % work.strips) * work.strip_rows;
  const bool has_rows = TWINBIT_CAST(int, team) < work.teams && column.plane < work.z.end_output;
  column.bottom = has_rows ? min(column.top + work.strip_rows, work.y.end_output) : column.top;
  column.totals = TWINBIT_CAST(int, team) * kRoundRows * work.pitch;
  column.source = column_in(work.source);
  column.result = column_in(work.result);
}

TWINBIT_ROUTINE void blur_strips(uint group) {
  find_column(group);
  Sum sum = column.top < column.bottom ? first_sum() : 0;
  const bool repeats_ends = work.replicates != 0 && (column.pixel < work.x.radius ||
                                                     column.pixel + work.x.radius >= work.x.size);
  for (int done = 0; done < work.strip_rows; done += kRoundRows) {
    const int y = column.top + done;
    const bool is_inside = y + kRoundRows <= column.bottom && y >= work.y.radius &&
                           y + kRoundRows + work.y.radius <= work.y.size;
    if (is_inside) {
      sum = slide(sum, y, true);
    } else if (y < column.bottom) {
      sum = slide(sum, y, false);
    }
    sync_group();
    total_rows();
    sync_group();
    if (is_inside && !repeats_ends) {
      write_rows(y, true);
    } else if (y < column.bottom) {
      write_rows(y, false);
    }
    sync_group();
  }
}
