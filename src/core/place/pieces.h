// Cutting an operation for devices: into ranges that fit their memory and keep their buses busy.
#pragma once

#include "core/place/work.h"

namespace twinbit::detail {

struct Piece {
  const Task* task;
  Region region;
  double cost;    ///< As the plan counts it.
  int64_t bytes;  ///< Of its own parts of the arrays that must be copied.
};

struct PieceSizes {
  double wanted_cost;
  int64_t wanted_bytes;
  int64_t most_bytes;  ///< This one is met even if pieces then repeat much of each other's work.
};

class Cutter {
 public:
  /// Bytes count if any of `devices` lacks them. `most_kept_bytes` bounds `kept_views`.
  Cutter(const Work& work, std::span<const Device> devices, int64_t most_kept_bytes);

  /// What the ranges of a task read whole, and so a device is sent once.
  std::span<const AnyView> kept_views() const { return kept_views_; }
  int64_t kept_bytes() const { return kept_bytes_; }

  Piece piece_of(const Task& task, const Region& region) const;
  /// Appends its parts, in order. One that cannot be cut may be larger than was asked.
  void cut(const Piece& piece, const PieceSizes& sizes, std::vector<Piece>& pieces) const;

 private:
  bool must_move(const TaskOperand& operand) const;

  std::span<const Device> devices_;
  std::vector<AnyView> kept_views_;
  int64_t kept_bytes_ = 0;
};

}  // namespace twinbit::detail
