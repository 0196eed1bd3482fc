#include "crowd/model_command.h"

#include <fmt/core.h>

#include <algorithm>

#include "print/terminal.h"
#include "twinbit/rig_files.h"
#include "values.h"

namespace twinbit::cli {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostNamesInWarning = 8;

Rig rig_named(const fs::path& file) {
  std::error_code ignored;
  const bool is_file = fs::exists(file, ignored) && !fs::is_directory(file, ignored);
  return file == "figure" && !is_file ? walking_figure() : read_rig(file);
}

std::string first_of(const std::vector<std::string>& names) {
  std::string text;
  for (size_t index = 0; index < std::min(names.size(), kMostNamesInWarning); ++index) {
    text += fmt::format("{}'{}'", index == 0 ? "" : ", ", names[index]);
  }
  if (names.size() <= kMostNamesInWarning) return text;
  return fmt::format("{} and {} more", text, names.size() - kMostNamesInWarning);
}

}  // namespace

Options ModelCommand::options() {
  Options options = {path_argument(
      "MODEL", "A .gltf or .glb file, or `figure` for a generated person", model_file_)};
  std::ranges::move(own_options(), std::back_inserter(options));
  options.push_back(path_argument(
      "--clips-from", "Take the clips of this model, matched by the nodes' names", clips_file_));
  options.back().value = "FILE";
  options.back().required = false;
  options.push_back(
      {"--meshes", "A,B", "Only the meshes of these names", [this](const std::string& text) {
         const std::vector<std::string_view> names = split(text, ',');
         meshes_.emplace(names.begin(), names.end());
       }});
  std::ranges::move(device_.options_for_one(), std::back_inserter(options));
  options.push_back(json_flag(json_));
  return options;
}

Rig ModelCommand::read_model() {
  device_.placement();  // A missing device is an error even where the work needs none.
  Rig rig = rig_named(model_file_);
  if (!clips_file_.empty()) take_clips(rig);
  return rig;
}

// The model's own clips go, as two files often give their clips the same name.
void ModelCommand::take_clips(Rig& rig) {
  const Rig from = rig_named(clips_file_);
  if (from.clips.empty()) {
    throw Error(ErrorKind::bad_file, about_file(clips_file_, "it has no clips to take"));
  }
  rig.clips.clear();
  std::vector<std::string> unmatched;
  try {
    unmatched = add_clips(rig, from);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("{}: its clips do not fit {}: {}", clips_file_.string(),
                                          model_file_.string(), error.what()));
  }
  if (unmatched.empty()) return;
  warn(fmt::format("{} lacks {} that {} animates: {}", model_file_.string(),
                   count_of(std::ssize(unmatched), "node"), clips_file_.string(),
                   first_of(unmatched)));
}

void ModelCommand::warn(const std::string& warning) {
  print_warning(warning);
  warnings_.push_back(warning);
}

void ModelCommand::report(const std::string& text, JsonObject fields) const {
  if (!json_) return fmt::print("{}\n", plain_text(text));
  fields.insert(fields.begin(), {"model", model_file_.string()});
  fields.push_back({"warnings", json_list(device_.with_warnings(warnings_))});
  print_json(fields);
}

}  // namespace twinbit::cli
