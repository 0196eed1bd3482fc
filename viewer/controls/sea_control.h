#pragma once

#include <optional>

#include "twinbit/simulation.h"

namespace twinbit::viewer {

struct SeaSettings {
  double height = 0;     ///< Significant, in metres.
  double period = 0;     ///< At the peak, in seconds.
  double direction = 0;  ///< The mean, in degrees from +x towards +z.

  bool operator==(const SeaSettings&) const = default;
};

/// Scales and turns a scene's own waves, whatever they were made from, so that the sea keeps its
/// character. A flat scene gets a JONSWAP sea.
class SeaControl {
 public:
  static constexpr double kFadeSeconds = 1.5;

  explicit SeaControl(const SeaSpec& spec);

  const SeaSettings& wanted() const { return wanted_; }
  void want(const SeaSettings& settings) { wanted_ = settings; }
  bool is_settled() const { return !fade_end_ && wanted_ == reached_; }

  /// Begins a fade, or ends one. A fade costs both seas' waves, so there is one at a time, and the
  /// plain sea takes its place afterwards. If it throws, the settings go back to the last good
  /// ones.
  void update(OceanSimulation& ocean);

 private:
  Sea sea_for(const SeaSettings& settings) const;

  Sea waves_;
  SeaSpec pattern_;  // With every wave written out.
  SeaSettings of_pattern_;
  SeaSettings reached_;
  SeaSettings wanted_;
  std::optional<double> fade_end_;
};

}  // namespace twinbit::viewer
