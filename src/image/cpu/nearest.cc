#include "image/cpu/nearest.h"

namespace twinbit::detail {
namespace {

template <class T, int Channels>
void pick_row(Raster input, std::byte* from, const std::vector<Taps>& columns, Raster output,
              std::byte* to) {
  int64_t x = 0;
  for (const Taps& taps : columns) {
#pragma GCC unroll 4
    for (int channel = 0; channel < Channels; ++channel) {
      output.in_row<T>(to, x, channel) = settle(input.in_row<T>(from, taps.first, channel));
    }
    ++x;
  }
}

template <class T, int Channels>
void pick(const PlanePass& pass) {
  const Job& job = pass.job;
  const bool rows_copy_whole =
      std::is_integral_v<T> && pass.x->is_identity && job.input.packed_rows;
  for (int64_t plane = job.planes.begin; plane < job.planes.end; ++plane) {
    for (int64_t y = job.rows.begin; y < job.rows.end; ++y) {
      const int source = pass.y->taps[y].first;
      std::byte* from = job.input.row(plane, source);
      std::byte* to = job.output.row(plane, y);
      const bool repeats = y > job.rows.begin && source == pass.y->taps[y - 1].first;
      if (job.output.packed_rows && (repeats || rows_copy_whole)) {
        std::memcpy(to, repeats ? job.output.row(plane, y - 1) : from, job.output.row_bytes());
      } else {
        pick_row<T, Channels>(job.input, from, pass.x->taps, job.output, to);
      }
    }
  }
}

}  // namespace

void pick_samples(const PlanePass& pass) {
  with_sample_type(pass.job.input.type, [&]<class T>(T) {
    with_channels(pass.job.input.channels, [&](auto channels) { pick<T, channels()>(pass); });
  });
}

}  // namespace twinbit::detail
