// A hull's form, from which come both its plating and the coarse mesh that floats.
#pragma once

#include "scenery/kit/builder.h"
#include "twinbit/scenery.h"

namespace twinbit::detail::scenic {

struct HullPaint {
  Color side, stripe, deck;
  Finish finish = Finish::plating;
};

/// x = 0 is amidships, and y = 0 the waterline. A station runs from 0 at the stern to 1 at the
/// stem.
struct Hull {
  double length, beam, draft;
  double freeboard;    ///< The deck's height amidships.
  double sheer;        ///< How much higher it is at the stem.
  double bulwark;      ///< The side's height over the deck.
  double rake;         ///< How far the stem's foot is abaft its head.
  double entrance;     ///< The share of the length over which the waterline narrows to the stem.
  double bluntness;    ///< Of the deck's forward end, from 0 for pointed to 1 for round.
  double transom;      ///< Its share of the beam.
  double flat;         ///< The flat bottom's share of the beam.
  double gravity = 0;  ///< The height of the centre of mass.

  double deck_height(double station) const;
  /// On the starboard side.
  Vector side(double station, double y) const;
  /// On the starboard side, `above` the deck.
  Vector edge(double station, double above = 0) const;
  /// `count` such points between two stations, `inset` from the side.
  Points edges(double from, double to, int count, double above = 0, double inset = 0) const;

  void plate(Builder& builder, const HullPaint& paint) const;
  /// Moves the origin to the middle of the hull's box, and trims the ship level.
  ShipModel launch(Layout look) const;
};

}  // namespace twinbit::detail::scenic
