#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "device_choice.h"
#include "files/paths.h"
#include "print/json.h"
#include "twinbit/model.h"

namespace twinbit::cli {

/// What the commands that take an animated model have in common.
class ModelCommand : public Command {
 public:
  Options options() final;

 protected:
  /// Those between MODEL and --clips-from.
  virtual Options own_options() = 0;

  /// The model's rig, with the clips of --clips-from in place of its own.
  Rig read_model();
  /// Those that --meshes names, if it was given.
  const std::optional<std::vector<std::string>>& meshes() const { return meshes_; }

  /// Runs `work`, and leads whatever it refuses with the model's name.
  template <class Work>
  auto about_model(const Work& work) const {
    try {
      return work();
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::invalid_argument) throw;
      throw Error(error.kind(), about_file(model_file_, error.what()));
    }
  }

  void warn(const std::string& warning);
  /// Prints `text`, or with --json the fields, between the model's name and the warnings.
  void report(const std::string& text, JsonObject fields) const;

  const DeviceChoice& device() const { return device_; }
  bool wants_json() const { return json_; }

 private:
  void take_clips(Rig& rig);

  std::filesystem::path model_file_;
  std::filesystem::path clips_file_;
  std::optional<std::vector<std::string>> meshes_;
  DeviceChoice device_;
  bool json_ = false;
  std::vector<std::string> warnings_;
};

}  // namespace twinbit::cli
