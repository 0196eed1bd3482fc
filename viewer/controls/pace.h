#pragma once

#include <algorithm>
#include <optional>

namespace twinbit::viewer {

/// How far a frame moves the world on. If time kept up with a slow device, each frame would have
/// more steps to take than the last, so below 10 frames a second it runs slow instead.
class Pace {
 public:
  static constexpr double kLongestFrame = 0.1;

  /// The seconds since the last call, at most `kLongestFrame`.
  double tick(double now) {
    const double seconds = now - last_.value_or(now);
    last_ = now;
    return std::clamp(seconds, 0., kLongestFrame);
  }

 private:
  std::optional<double> last_;
};

}  // namespace twinbit::viewer
