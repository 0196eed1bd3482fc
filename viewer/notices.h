#pragma once

#include <string>

#include "twinbit/error.h"

namespace twinbit::viewer {

/// What the user is told. Each is printed too, where it can be copied or read by a script.
class Notices {
 public:
  /// On standard output.
  void tell(const std::string& news);
  /// On standard error. It is shown until the next news.
  void complain(const std::string& problem);
  /// The same, but it is shown until it is set to nothing.
  void set_scene_problem(const std::string& problem);

  /// Calls `action`, and complains of what it throws, unless the device has failed.
  template <class Action>
  void attempt(const Action& action) {
    try {
      action();
    } catch (const Error& error) {
      if (error.kind() == ErrorKind::device_fault) throw;
      complain(error.what());
    }
  }

  const std::string& latest() const { return latest_; }
  bool is_complaint() const { return is_complaint_; }
  const std::string& scene_problem() const { return scene_problem_; }

 private:
  std::string latest_;
  bool is_complaint_ = false;
  std::string scene_problem_;
};

}  // namespace twinbit::viewer
