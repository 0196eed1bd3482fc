#include "image/gpu/line_passes.h"

#include "core/scratch.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kBandBytes = 32 << 20;
// Bands are whole groups of lines, for any number of channels.
constexpr int64_t kBandGrain = int64_t{LineCut::kTeamThreads} * LineCut::lines_of_thread(1);
// With a longer step, few of a run's outputs share an input.
constexpr int64_t kMostStepOfRuns = 2;
constexpr int64_t kLeastTermsInBatch = 1 << 24;

LinePass make_pass(const Job& job, const FilterAxis& axis, int64_t planes, const Range& outputs,
                   int64_t lines) {
  const int channels = job.input.channels;
  const int run = step_of(axis) <= kMostStepOfRuns ? LineCut::kLongRun : 1;
  const int64_t output_tiles = divide_up(outputs.size(), int64_t{LineCut::kTeams} * run);
  const int64_t line_tiles =
      divide_up(lines, int64_t{LineCut::kTeamThreads} * LineCut::lines_of_thread(channels));
  return {.cut = {static_cast<int32_t>(outputs.begin), static_cast<int32_t>(outputs.end),
                  static_cast<int32_t>(lines), static_cast<uint32_t>(output_tiles),
                  static_cast<uint32_t>(line_tiles)},
          .axis = &axis,
          .type = job.input.type,
          .channels = channels,
          .run = run,
          .groups = planes * output_tiles * line_tiles};
}

PixelLines transposed(PixelLines lines, int64_t first_pixel) {
  std::swap(lines.line_step, lines.pixel_step);
  lines.first_pixel = first_pixel;
  return lines;
}

PixelLines rows_of(const Raster& raster, int64_t plane, int64_t top, int64_t left) {
  return {raster.row(plane, top) + left * raster.pixel_step,
          raster.plane_step,
          raster.row_step,
          raster.pixel_step,
          raster.channel_step,
          left};
}

// Bands are about equally wide.
int64_t band_width_for(int64_t width, int64_t column_bytes) {
  if (width * column_bytes <= kBandBytes) return width;
  const int64_t widest =
      std::max<int64_t>(kBandBytes / (column_bytes * kBandGrain), 1) * kBandGrain;
  return std::min(round_up(divide_up(width, divide_up(width, widest)), kBandGrain), width);
}

}  // namespace

int64_t step_of(const FilterAxis& axis) {
  return axis.needs({0, axis.size()}).size() / axis.size();
}

bool pays_by_lines(const PlanePass& pass, int least_taps, bool is_in_batch) {
  const Job& job = pass.job;
  const int taps = std::max(pass.x->max_taps, pass.y->max_taps);
  const int64_t samples =
      job.planes.size() * pass.y->needs(job.rows).size() * job.input.width * job.input.channels;
  return taps >= least_taps && (!is_in_batch || samples >= kLeastTermsInBatch / taps);
}

void filter_by_lines(Queue& queue, const PlanePass& pass, FunctionRef<void(const LinePass&)> run) {
  const Job& job = pass.job;
  const Range sources = pass.y->needs(job.rows);
  const int64_t sample_bytes = size_of(job.output.type);
  const int64_t pixel_bytes = sample_bytes * job.output.channels;
  const int64_t column_bytes = sources.size() * pixel_bytes;
  const int64_t width = job.output.width;
  const int64_t band_width = band_width_for(width, column_bytes);
  const int64_t most_planes =
      std::clamp<int64_t>(kBandBytes / (width * column_bytes), 1, job.planes.size());
  Scratch scratch(queue);
  const PixelLines columns{scratch.take<std::byte>(most_planes * band_width * column_bytes),
                           band_width * column_bytes,
                           column_bytes,
                           pixel_bytes,
                           sample_bytes,
                           sources.begin};
  for (int64_t front = job.planes.begin; front < job.planes.end; front += most_planes) {
    const int64_t planes = std::min(most_planes, job.planes.end - front);
    for (int64_t left = 0; left < width; left += band_width) {
      const Range band{left, std::min(left + band_width, width)};
      LinePass along_x = make_pass(job, *pass.x, planes, band, sources.size());
      along_x.source = rows_of(job.input, front, sources.begin, 0);
      along_x.result = transposed(columns, left);
      along_x.cut.premultiplies = pass.premultiplied ? 1 : 0;
      run(along_x);

      LinePass along_y = make_pass(job, *pass.y, planes, job.rows, band.size());
      along_y.source = columns;
      along_y.result = transposed(rows_of(job.output, front, job.rows.begin, left), job.rows.begin);
      along_y.cut.unpremultiplies = along_x.cut.premultiplies;
      run(along_y);
    }
  }
}

}  // namespace twinbit::detail
