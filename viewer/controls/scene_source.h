#pragma once

#include <future>
#include <memory>
#include <optional>
#include <stop_token>

#include "controls/file_watch.h"
#include "twinbit/world.h"

namespace twinbit::viewer {

/// Makes worlds of a scene's file: at first, and then on another thread whenever it changes, so
/// that the old one goes on meanwhile.
class SceneSource {
 public:
  /// Worlds are run up to `time`, or to their camera's, on `cpu`.
  SceneSource(const std::filesystem::path& file, std::optional<double> time, Device cpu);
  ~SceneSource() { stop_.request_stop(); }
  SceneSource(const SceneSource&) = delete;
  SceneSource& operator=(const SceneSource&) = delete;

  const std::filesystem::path& file() const { return file_; }
  std::unique_ptr<World> load(const std::stop_token& stop = {}) const;

  /// As if the file had changed.
  void ask_again() { is_stale_ = true; }
  bool is_loading() const { return loading_.valid(); }
  /// A new world, if one is ready, or what loading it threw. It does not wait.
  std::unique_ptr<World> poll(double now);

 private:
  std::filesystem::path file_;
  std::optional<double> time_;
  Device cpu_;
  FileWatch watch_;
  bool is_stale_ = false;
  std::stop_source stop_;
  std::future<std::unique_ptr<World>> loading_;
};

}  // namespace twinbit::viewer
