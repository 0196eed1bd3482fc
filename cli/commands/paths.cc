#include "files/paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "commands/commands.h"
#include "device_choice.h"
#include "paths/answers.h"
#include "print/terminal.h"
#include "twinbit/io.h"
#include "twinbit/map_files.h"
#include "values.h"

namespace twinbit::cli {
namespace {

int32_t parse_coordinate(std::string_view text) {
  return static_cast<int32_t>(parse_integer(text, INT32_MIN, INT32_MAX));
}

GridPoint parse_cell(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 2)
    throw UsageError(fmt::format("'{}' is no cell; give X,Y, as in 12,40", text));
  return {parse_coordinate(parts[0]), parse_coordinate(parts[1])};
}

std::vector<GridPoint> parse_cells(std::string text) {
  std::ranges::replace(text, ';', ':');
  std::vector<GridPoint> cells;
  for (const std::string_view part : split(text, ':')) cells.push_back(parse_cell(part));
  return cells;
}

AnswerForm form_of(const std::filesystem::path& output) {
  const std::optional<FileFormat> format = format_for_name(output);
  if (format == FileFormat::npy) return AnswerForm::npy;
  if (format && format != FileFormat::nifti) return AnswerForm::picture;
  choose_ending(output, {".csv", ".npy", ".png"});
  return AnswerForm::csv;
}

GridMap open_map(const std::filesystem::path& file) {
  const AnyArray costs = read_map(file);
  try {
    return GridMap(costs);
  } catch (const Error& error) {
    throw Error(error.kind(), about_file(file, error.what()));
  }
}

class PathsCommand final : public Command {
 public:
  CommandHelp help() const override {
    return {"paths", "Find shortest paths on a grid: one, a batch, or a field for many agents",
            "twinbit paths level.map route.png --from 3,4 --to 90,60"};
  }

  Options options() override {
    Options options = {
        path_argument("MAP", "A Moving AI .map, a picture with dark walls, or a .npy of costs",
                      map_),
        path_argument("OUT", "A .csv, a .npy or a picture", output_),
        {"--from", "X,Y", "The start of one path, counted from 0 at the top left",
         [this](const std::string& text) { start_ = parse_cell(text); }},
        {"--to", "X,Y", "Its goal", [this](const std::string& text) { goal_ = parse_cell(text); }},
        {"--queries", "FILE", "A Moving AI .scen of starts and goals",
         [this](const std::string& text) { scenario_ = text; }},
        {"--field", "X,Y[:X,Y...]", "Every cell's distance to the nearest of these goals",
         [this](const std::string& text) { goals_ = parse_cells(text); }},
        {"--flow", "FILE", "With --field: a .npy for each cell's next step",
         [this](const std::string& text) { flow_ = text; }}};
    std::ranges::move(device_.options_for_one(), std::back_inserter(options));
    options.push_back(json_flag(json_));
    return options;
  }

  ExitStatus run() override {
    check_usage();
    const AnswerForm form = form_of(output_);
    const Placement where = device_.placement();
    require_writable(output_);
    if (!flow_.empty()) require_writable(flow_);
    const PathsJob job{open_map(map_), where, output_, form};
    Answer answer = start_      ? write_path(job, {*start_, goal_.value_or(*start_)})
                    : scenario_ ? write_queries(job, *scenario_)
                                : write_field(job, goals_, flow_);

    const std::string device = device_.devices_used();
    if (json_) {
      JsonObject report = {
          {"input", map_.string()}, {"output", output_.string()}, {"device", device}};
      std::ranges::move(answer.facts, std::back_inserter(report));
      report.push_back({"warnings", json_list(device_.with_warnings(answer.warnings))});
      print_json(report);
    } else {
      fmt::print("{}: {}, on {}\n", plain_text(output_.string()), answer.summary, device);
    }
    return ExitStatus::done;
  }

 private:
  void check_usage() const {
    const std::array asked = {start_ || goal_, scenario_.has_value(), !goals_.empty()};
    if (std::ranges::count(asked, true) != 1)
      throw UsageError("give one of --from X,Y --to X,Y, --queries FILE and --field X,Y");
    if (start_.has_value() != goal_.has_value())
      throw UsageError(start_ ? "--from needs --to" : "--to needs --from");
    for (const std::filesystem::path& output : {output_, flow_}) {
      require_not_input(output, map_);
      if (scenario_) require_not_input(output, *scenario_);
    }
    if (flow_.empty()) return;
    if (goals_.empty()) throw UsageError("--flow needs --field");
    choose_ending(flow_, {".npy"});
    if (weakly_canonical(absolute(flow_)) == weakly_canonical(absolute(output_)))
      throw UsageError("--flow and OUT are one file; give each its own");
  }

  std::filesystem::path map_;
  std::filesystem::path output_;
  std::optional<GridPoint> start_;
  std::optional<GridPoint> goal_;
  std::optional<std::filesystem::path> scenario_;
  std::vector<GridPoint> goals_;
  std::filesystem::path flow_;
  DeviceChoice device_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> paths_command() {
  return std::make_unique<PathsCommand>();
}

}  // namespace twinbit::cli
