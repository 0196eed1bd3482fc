// The middle of a filter of bytes whose weights are even, such as a Gaussian blur's.
#pragma once

#include <optional>

#include "image/filter_passes.h"
#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

/// A rectangle of each of a pass's planes. Its columns begin on a multiple of 16.
struct PassPart {
  Range rows;
  Range columns;
};

class EvenFilters {
 public:
  explicit EvenFilters(Queue& queue) : queue_(queue), dispatches_(queue) {}

  /// Returns the part that it takes on, if any.
  std::optional<PassPart> add(const PlanePass& pass);
  void run() { dispatches_.run(); }

 private:
  static constexpr int kMostReach = 24;  // Further on, lines are quicker.
  using Weights = std::array<int32_t, kMostReach + 1>;

  // As in filter_even.comp.
  struct Work {
    ShaderJob job;
    int32_t left;
    int32_t right;
    int32_t first_source;
    int32_t end_source;
    uint32_t tile_columns;
    uint32_t tile_rows;
    Weights x_weights;
    Weights y_weights;
  };

  static Weights weights_from_centre(const FilterAxis& axis, int64_t output);

  Queue& queue_;
  Dispatches<Work> dispatches_;
};

}  // namespace twinbit::detail
