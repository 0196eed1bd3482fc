#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "commands/commands.h"
#include "files/paths.h"
#include "files/working_type.h"
#include "ocean/history.h"
#include "ocean/scene_command.h"
#include "print/table.h"
#include "print/terminal.h"
#include "twinbit/csv.h"
#include "twinbit/io.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array kInputColumns = {"x", "z", "time"};
constexpr std::array kOutputColumns = {"height",     "normal_x",   "normal_y",  "normal_z",
                                       "velocity_x", "velocity_y", "velocity_z"};
constexpr int64_t kInputs = kInputColumns.size();
constexpr int64_t kOutputs = kOutputColumns.size();
/// Enough to fill a GPU, and few enough for the progress bar to move.
constexpr int64_t kRowsInBatch = 1 << 17;

Array<double> read_array_of_points(const fs::path& file) {
  const AnyArray array = read_npy(file);
  const bool is_one_point = array.shape() == Shape{kInputs};
  if (!is_one_point && (array.rank() != 2 || array.shape()[1] != kInputs)) {
    throw Error(ErrorKind::bad_file,
                about_file(file, "the points are rows of x, z and time, of the shape (N, 3), not " +
                                     to_string(array.shape())));
  }
  return cast(array.reshape({array.count() / kInputs, kInputs}).to(Device::cpu()), Type::float64);
}

Array<double> read_points(const fs::path& file) {
  const bool is_array = ending_of(file) == ".npy" || detect_format(file) == FileFormat::npy;
  const Array<double> points = is_array
                                   ? read_array_of_points(file)
                                   : read_csv(file, {kInputColumns.begin(), kInputColumns.end()});
  for (int64_t at = 0; at < points.count(); ++at) {
    const double value = points.data()[at];
    if (std::abs(value) <= kFarthest) continue;
    throw Error(
        ErrorKind::bad_file,
        about_file(file, fmt::format("point {} of {} has the {} {}, which is not within ±{:g}",
                                     at / kInputs + 1, points.shape()[0],
                                     kInputColumns.at(at % kInputs), value, kFarthest)));
  }
  return points;
}

void probe_rows(const Placement& where, const Sea& sea, std::span<const int64_t> rows,
                const View<double>& points, const View<float>& water) {
  if (rows.empty()) return;
  const Array<double> batch({std::ssize(rows), kInputs});
  for (int64_t at = 0; at < std::ssize(rows); ++at) {
    std::copy_n(points.data() + rows[at] * kInputs, kInputs, batch.data() + at * kInputs);
  }
  const Array<float> found({std::ssize(rows), kOutputs});
  probe_sea(where, sea, batch, found);
  for (int64_t at = 0; at < std::ssize(rows); ++at) {
    std::copy_n(found.data() + at * kOutputs, kOutputs, water.data() + rows[at] * kOutputs);
  }
}

/// Ships move only forwards in time, so with them the rows are taken in that order.
Array<float> probe_history(const OceanSpec& spec, const View<double>& points,
                           const Placement& where) {
  const auto time_of = [&](int64_t row) { return points.data()[row * kInputs + 2]; };
  std::vector<int64_t> rows(points.shape()[0]);
  std::iota(rows.begin(), rows.end(), 0);
  if (!spec.ships.empty()) std::ranges::sort(rows, {}, time_of);

  const Array<float> water({std::ssize(rows), kOutputs});
  ProgressBar bar(spec.ships.empty() ? "points" : "seconds");
  const std::function show_time = [&](double time) {
    bar.show(std::llround(time), std::llround(std::ceil(time_of(rows.back()))));
  };
  History history(spec);
  Sea sea = history.sea();
  auto first = rows.begin();
  for (auto next = first; next != rows.end(); ++next) {
    if (!history.advance_to(time_of(*next), show_time) && next - first < kRowsInBatch) continue;
    probe_rows(where, sea, {first, next}, points, water);
    sea = history.sea();
    first = next;
    spec.ships.empty() ? bar.show(next - rows.begin(), std::ssize(rows))
                       : show_time(std::max(time_of(*next), 0.));
  }
  probe_rows(where, sea, {first, rows.end()}, points, water);
  return water;
}

void write_csv(const fs::path& file, const View<float>& water) {
  CsvWriter writer(file, {kOutputColumns.begin(), kOutputColumns.end()});
  std::array<CsvCell, kOutputs> cells;
  for (int64_t row = 0; row < water.shape()[0]; ++row) {
    std::copy_n(water.data() + row * kOutputs, kOutputs, cells.begin());
    writer.row(cells);
  }
  writer.commit();
}

class OceanProbeCommand final : public SceneCommand {
 public:
  CommandHelp help() const override {
    return {"probe", "Find the water's height, normal and velocity above given points",
            "twinbit ocean probe examples/scenes/storm.toml examples/scenes/points.csv water.csv"};
  }

  Options own_options() override {
    return {path_argument("POINTS", "Rows of x, z and time, as CSV or .npy", points_),
            path_argument("OUT", "A .csv or .npy file, for a row of 7 for each point", output_)};
  }

  ExitStatus run() override {
    const bool as_csv = choose_ending(output_, {".csv", ".npy"}) == ".csv";
    require_not_input(output_, points_);
    const Placement where = device().placement();
    require_writable(output_);
    const OceanSpec spec = read_ocean();
    const Array<float> water = probe_history(spec, read_points(points_), where);
    as_csv ? write_csv(output_, water) : write_npy(output_, water);

    report(fmt::format("{}: height, normal and velocity at {}, on {}", output_.string(),
                       count_of(water.shape()[0], "point"), device_name()),
           {{"output", output_.string()},
            {"device", device_name()},
            {"shape", json_list(water.shape())},
            {"columns", JsonList(kOutputColumns.begin(), kOutputColumns.end())},
            {"hash", hash_text(hash(water))}});
    return ExitStatus::done;
  }

 private:
  fs::path points_;
  fs::path output_;
};

}  // namespace

std::unique_ptr<Command> ocean_probe_command() {
  return std::make_unique<OceanProbeCommand>();
}

}  // namespace twinbit::cli
