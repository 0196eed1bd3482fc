// Rings as the formula reads them, in trains that a point can pass over whole.
#pragma once

#include "ocean/sea_plan.h"
#include "ocean/wake/ring_strips.h"

namespace twinbit::detail {

struct RingTable {
  RingTable(std::vector<Ring> checked, const Water& water, const AnyView& train_rows,
            const AnyView& ripple_rows, const RingStrips& index);

  std::vector<Ring> rings;
  formula::Vec2 current;
  SharedTable trains;   ///< Of `ring::Train`.
  SharedTable ripples;  ///< Of `ring::Ripples`.
  SharedTable strips;
  int strip_bits;
};

/// Throws, naming the field, if it is out of range.
void check_ring(const Ring& ring, const Water& water);

/// The most that the sea's rings ever raise or lower the water within the box's x and z.
double most_ring_height(const SeaPlan& sea, const Bounds& box);

}  // namespace twinbit::detail
