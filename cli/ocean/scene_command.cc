#include "ocean/scene_command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "files/paths.h"
#include "print/terminal.h"
#include "values.h"

namespace twinbit::cli {

Options SceneCommand::options() {
  Options options = {path_argument("SCENE", "A TOML file, as in examples/scenes/", scene_file_)};
  std::ranges::move(own_options(), std::back_inserter(options));
  std::ranges::move(device_.options_for_one(), std::back_inserter(options));
  options.push_back(json_flag(json_));
  return options;
}

Scene SceneCommand::read(const ReadSceneOptions& options) {
  device_.placement();  // A missing device is an error even where the work needs none.
  Scene scene = read_scene(scene_file_, options);
  for (const std::string& warning : scene.warnings) warn(warning);
  return scene;
}

void SceneCommand::warn(const std::string& warning) {
  print_warning(warning);
  warnings_.push_back(warning);
}

void SceneCommand::report(const std::string& text, JsonObject fields) const {
  report_lines({text}, std::move(fields));
}

void SceneCommand::report_lines(const std::vector<std::string>& lines, JsonObject fields) const {
  if (!json_) {
    for (const std::string& line : lines) fmt::print("{}\n", plain_text(line));
    return;
  }
  fields.insert(fields.begin(), {"scene", scene_file_.string()});
  fields.push_back({"warnings", json_list(device_.with_warnings(warnings_))});
  print_json(fields);
}

std::string SceneCommand::device_name() const {
  return device_.devices_used();
}

double parse_measure(std::string_view text) {
  const size_t slash = text.find('/');
  double value = parse_number(text.substr(0, slash));
  if (slash != text.npos) value /= parse_positive(text.substr(slash + 1));
  if (std::abs(value) > kFarthest) {
    throw UsageError(
        fmt::format("'{}' is past {:g}, the limit of places and times", text, kFarthest));
  }
  return value;
}

}  // namespace twinbit::cli
