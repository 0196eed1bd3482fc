#include "paths/answers.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "paths/map_picture.h"
#include "print/table.h"
#include "print/terminal.h"
#include "twinbit/csv.h"
#include "twinbit/io.h"
#include "twinbit/map_files.h"

namespace twinbit::cli {
namespace {

// Some published lengths have two decimals.
constexpr double kPublishedTolerance = 0.01;

CsvCell length_cell(double length) {
  return std::isinf(length) ? CsvCell("inf") : CsvCell(length);
}

Array<int32_t> cells_of(const GridPath& path) {
  Array<int32_t> cells({std::ssize(path.cells), 2});
  for (int64_t row = 0; row < std::ssize(path.cells); ++row) {
    cells(row, 0) = path.cells[row].x;
    cells(row, 1) = path.cells[row].y;
  }
  return cells;
}

std::vector<PathQuery> checked_queries(const GridMap& map, std::span<const ScenarioRow> rows,
                                       const std::filesystem::path& scenario) {
  std::vector<PathQuery> queries;
  for (const ScenarioRow& row : rows) {
    try {
      map.require_open("the start", row.query.start);
      map.require_open("the goal", row.query.goal);
    } catch (const Error& error) {
      throw Error(error.kind(),
                  fmt::format("{}: line {}: {}", scenario.string(), row.line, error.what()));
    }
    queries.push_back(row.query);
  }
  return queries;
}

std::vector<int64_t> draw_queries(const PathsJob& job, std::span<const PathQuery> queries) {
  MapPicture picture(job.map);
  std::vector<int64_t> distances;
  for (const GridPath& path : find_paths(job.map, queries, job.where)) {
    picture.draw_path(path);
    distances.push_back(path.distance);
  }
  write_image(job.output, {.pixels = picture.pixels()});
  return distances;
}

void write_field_table(const PathsJob& job, const View<int64_t>& distances,
                       const View<uint8_t>& flow) {
  CsvWriter table(job.output, {"x", "y", "length", "step_x", "step_y"});
  const View<uint16_t> costs = job.map.costs();
  for (int64_t index = 0; index < costs.count(); ++index) {
    if (costs.data()[index] == 0) continue;
    const uint8_t direction = flow.data()[index];
    const GridPoint step = direction < kGridSteps.size() ? kGridSteps[direction] : GridPoint{};
    table.row({index % job.map.width(), index / job.map.width(),
               length_cell(job.map.length_of(distances.data()[index])), int64_t{step.x},
               int64_t{step.y}});
  }
  table.commit();
}

}  // namespace

Answer write_path(const PathsJob& job, const PathQuery& query) {
  job.map.require_open("the start", query.start);
  job.map.require_open("the goal", query.goal);
  const GridPath path = find_paths(job.map, {&query, 1}, job.where)[0];
  const Array<int32_t> cells = cells_of(path);
  if (job.form == AnswerForm::npy) write_npy(job.output, cells);
  if (job.form == AnswerForm::csv) {
    CsvWriter table(job.output, {"x", "y"});
    for (const GridPoint cell : path.cells) table.row({int64_t{cell.x}, int64_t{cell.y}});
    table.commit();
  }
  if (job.form == AnswerForm::picture) {
    MapPicture picture(job.map);
    picture.draw_path(path);
    picture.mark_start(query.start);
    picture.mark_goal(query.goal);
    write_image(job.output, {.pixels = picture.pixels()});
  }
  const bool is_found = !path.cells.empty();
  const double length = job.map.length_of(path.distance);
  return {is_found ? fmt::format("a path of length {:.4f}, through {}", length,
                                 count_of(cells.shape()[0], "cell"))
                   : "there is no path, so the length is inf",
          {{"length", is_found ? Json(length) : Json()},
           {"cells", cells.shape()[0]},
           {"hash", hash_text(hash(cells))}}};
}

Answer write_queries(const PathsJob& job, const std::filesystem::path& scenario) {
  const std::vector<ScenarioRow> rows = read_scenario(scenario);
  Answer answer;
  const auto misfit = std::ranges::find_if(rows, [&](const ScenarioRow& row) {
    return row.map_width != job.map.width() || row.map_height != job.map.height();
  });
  if (misfit != rows.end()) {
    answer.warnings.push_back(fmt::format(
        "{}: line {} is for a map of {}x{}, but this one is {}x{}", scenario.string(), misfit->line,
        misfit->map_width, misfit->map_height, job.map.width(), job.map.height()));
    print_warning(answer.warnings.back());
  }
  const std::vector<PathQuery> queries = checked_queries(job.map, rows, scenario);
  const std::vector<int64_t> distances = job.form == AnswerForm::picture
                                             ? draw_queries(job, queries)
                                             : find_distances(job.map, queries, job.where);
  const Array<double> lengths = job.map.lengths_of(distances, {std::ssize(rows)});
  if (job.form == AnswerForm::npy) write_npy(job.output, lengths);
  if (job.form == AnswerForm::csv) {
    CsvWriter table(job.output, {"start_x", "start_y", "goal_x", "goal_y", "length"});
    for (size_t index = 0; index < rows.size(); ++index) {
      const auto [start, goal] = queries[index];
      table.row({int64_t{start.x}, int64_t{start.y}, int64_t{goal.x}, int64_t{goal.y},
                 length_cell(lengths(index))});
    }
    table.commit();
  }
  int64_t as_published = 0;
  for (size_t index = 0; index < rows.size(); ++index) {
    const double published = rows[index].length;
    if (lengths(index) == published || std::abs(lengths(index) - published) <= kPublishedTolerance)
      ++as_published;
  }
  const int64_t without_path = std::ranges::count(distances, kNoPath);
  answer.summary = fmt::format("{}; {} as the file gives them, {} with no path",
                               count_of(std::ssize(rows), "length"), as_published, without_path);
  answer.facts = {{"queries", std::ssize(rows)},
                  {"as_published", as_published},
                  {"without_path", without_path},
                  {"hash", hash_text(hash(lengths))}};
  return answer;
}

Answer write_field(const PathsJob& job, const std::vector<GridPoint>& goals,
                   const std::filesystem::path& flow_file) {
  const Array<int64_t> distances = distance_field(job.map, goals, job.where);
  const bool needs_flow = job.form == AnswerForm::csv || !flow_file.empty();
  const Array<uint8_t> flow =
      needs_flow ? flow_field(job.map, distances, job.where) : Array<uint8_t>();
  const Array<double> lengths = job.map.lengths_of(distances.elements(), distances.shape());
  if (job.form == AnswerForm::npy) write_npy(job.output, lengths);
  if (job.form == AnswerForm::csv) write_field_table(job, distances, flow);
  if (job.form == AnswerForm::picture) {
    MapPicture picture(job.map);
    picture.draw_field(distances);
    for (const GridPoint goal : goals) picture.mark_goal(goal);
    write_image(job.output, {.pixels = picture.pixels()});
  }
  if (!flow_file.empty()) write_npy(flow_file, flow);

  int64_t reached = 0;
  double farthest = 0;
  for (const double length : lengths.elements()) {
    if (std::isinf(length)) continue;
    ++reached;
    farthest = std::max(farthest, length);
  }
  return {fmt::format("a field of {}, the farthest at {:.4f}", count_of(reached, "cell"), farthest),
          {{"reached", reached}, {"farthest", farthest}, {"hash", hash_text(hash(lengths))}}};
}

}  // namespace twinbit::cli
