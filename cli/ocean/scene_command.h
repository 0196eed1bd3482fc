#pragma once

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include "command.h"
#include "device_choice.h"
#include "print/json.h"
#include "twinbit/scene.h"

namespace twinbit::cli {

/// The largest place or time at which the sea keeps its precision.
inline constexpr double kFarthest = 1e8;

/// What the commands that take a scene have in common.
class SceneCommand : public Command {
 public:
  Options options() final;

 protected:
  /// Those between SCENE and --device.
  virtual Options own_options() = 0;

  /// Reads the scene, and prints its warnings.
  Scene read(const ReadSceneOptions& options = {});
  OceanSpec read_ocean() { return read({.ocean_only = true}).ocean; }
  /// Prints it, and keeps it for the report.
  void warn(const std::string& warning);
  /// Prints `text`, or with --json the fields, between the scene's name and its warnings.
  void report(const std::string& text, JsonObject fields) const;
  void report_lines(const std::vector<std::string>& lines, JsonObject fields) const;

  const std::filesystem::path& scene_file() const { return scene_file_; }
  const DeviceChoice& device() const { return device_; }
  std::string device_name() const;
  bool wants_json() const { return json_; }

 private:
  std::filesystem::path scene_file_;
  DeviceChoice device_;
  bool json_ = false;
  std::vector<std::string> warnings_;
};

/// A number, or a fraction such as 1/60, of at most `kFarthest`.
double parse_measure(std::string_view text);

}  // namespace twinbit::cli
