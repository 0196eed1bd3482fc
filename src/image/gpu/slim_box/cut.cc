#include "image/gpu/slim_box/cut.h"

#include <cstdlib>
#include <limits>

namespace twinbit::detail {
namespace {

constexpr int kUsualThreads = 256;
constexpr int kWaves = 2;
constexpr int kLongStripRows = 256;
// Each strip adds up a first window of its own.
constexpr int kMostWindowRows = 1024;

bool has_short_steps(const Raster& raster) {
  return std::abs(raster.row_step) <= std::numeric_limits<int32_t>::max();
}

SlimAxis axis_of(const BoxAxis& axis, const Range& outputs) {
  return {axis.size, axis.radius, static_cast<int>(outputs.begin), static_cast<int>(outputs.end)};
}

// Short strips even out the GPU's load, and long ones spend less on their first windows.
int strip_rows_of(const BoxPass& pass, int teams, int64_t rows_to_fill_gpu) {
  const int64_t rows = pass.job.rows.size();
  const int64_t rows_to_fill_group = rows * pass.job.planes.size() / teams;
  const int64_t wanted = std::max<int64_t>(rows_to_fill_gpu / kWaves, 2 * pass.box.y.span());
  const int64_t least_rows = std::clamp<int64_t>(
      std::min({wanted, rows_to_fill_gpu, rows_to_fill_group}), kRoundRows, kLongStripRows);
  const int64_t strips = std::max<int64_t>(rows / least_rows, 1);
  return static_cast<int>(round_up(divide_up(rows, strips), kRoundRows));
}

}  // namespace

std::optional<SlimCut> cut_slim_box(const BoxPass& pass, const SlimLimits& limits,
                                    int64_t all_pixels) {
  const auto& [job, box, source_sign, result_sign] = pass;
  const int channels = job.input.channels;
  const bool has_long_terms = box.weighted && job.input.type == Type::uint16;
  if (box.x.size > limits.most_pixels[channels - 1] || box.y.span() > kMostWindowRows ||
      !(has_long_terms || box.has_narrow_sums(job.output.type)) || !has_short_steps(job.input) ||
      !has_short_steps(job.output)) {
    return std::nullopt;
  }
  // An odd number of pixels keeps the threads that total neighbouring rows in different banks.
  const int pitch = channels * ((box.x.size + 1) | 1);
  // A team has a thread for each of its totals in a row, and for each row and channel of a round.
  const int team_threads = std::max(pitch, kRoundRows * channels);
  const int sum_bytes = has_long_terms ? 8 : 4;
  const int fitting_threads =
      std::min(limits.most_threads, limits.shared_bytes / (kRoundRows * sum_bytes));
  const int most_threads = fitting_threads / limits.thread_step * limits.thread_step;
  if (team_threads > most_threads) return std::nullopt;
  const int teams = std::max(std::min(kUsualThreads, most_threads) / team_threads, 1);
  const int strip_rows = strip_rows_of(pass, teams, all_pixels * channels / limits.busy_threads);
  const auto strips = static_cast<int>(divide_up(job.rows.size(), strip_rows));
  return SlimCut{.work = {.x = axis_of(box.x, {0, box.x.size}),
                          .y = axis_of(box.y, job.rows),
                          .z = axis_of(box.z, job.planes),
                          .source_row_step = static_cast<int>(job.input.row_step),
                          .result_row_step = static_cast<int>(job.output.row_step),
                          .channels = channels,
                          .pitch = pitch,
                          .teams = teams,
                          .strips = strips,
                          .strip_rows = strip_rows,
                          .counts_inside = box.x.border == Border::valid ? 1 : 0,
                          .replicates = box.x.border == Border::replicate ? 1 : 0,
                          .rounds_to_nearest = box.round_to_nearest ? 1 : 0,
                          .source_sign = static_cast<int>(source_sign),
                          .result_sign = static_cast<int>(result_sign)},
                 .groups = divide_up(job.planes.size() * strips, teams),
                 .threads = static_cast<int>(round_up(teams * team_threads, limits.thread_step)),
                 .sum_bytes = sum_bytes};
}

}  // namespace twinbit::detail
