// One channel of one clip, as the keys that the formulas read.
#pragma once

#include <optional>
#include <vector>

#include "crowd/plan/doubles.h"

namespace twinbit::detail::posing {

struct Key {
  float begins;  ///< 0 for the first.
  Quad value;
  Quad rate;
  std::optional<std::array<Quad, 3>> cubic;
  int entry = 0;  ///< What a row holds for it, once it is in the table.
};

/// A track that has keys, or one of its morph weights.
class Curve {
 public:
  /// `reach` is the length of its bone's chain from the root, in the track's own units.
  Curve(const Track& track, int weight_index, double reach);

  bool is_rotation() const { return track_->channel == Channel::rotation; }
  /// Whether it keeps to `value`, but for the rounding that exporters leave in still channels.
  bool stays_at(const Doubles& value) const;
  bool moves() const { return !stays_at(value_at(0)); }
  bool ends_elsewhere() const;
  std::vector<Key> keys() const;

 private:
  bool is_cubic() const { return track_->interpolation == Interpolation::cubic_spline; }
  int64_t count() const { return std::ssize(track_->times); }
  double tolerance_at(const Doubles& value) const;
  double time_at(int64_t key) const;
  Doubles numbers_at(int64_t place) const;
  Doubles value_at(int64_t key) const;
  Key held(int64_t key, double from) const;
  Key linear_from(int64_t key) const;
  Key cubic_from(int64_t key) const;

  const Track* track_;
  int weight_index_;
  double reach_;
};

}  // namespace twinbit::detail::posing
