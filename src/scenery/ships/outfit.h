// What stands on a ship's deck. Each of these leaves the builder with a paint of its own.
#pragma once

#include "scenery/kit/fittings.h"
#include "scenery/ships/hull.h"

namespace twinbit::detail::scenic {

/// One tier of a superstructure, on the centre line.
struct Deckhouse {
  double aft, fore, half_width, floor, roof;
  double chamfer = 0.5;  ///< Of its forward corners.
  double slope = 0;      ///< How far its front leans aft for each metre of height.
  double tumble = 0;     ///< The same for its sides, inwards.

  /// From the starboard quarter, forward and round to the port quarter.
  Points outline(double y, double margin = 0) const;

  /// With a roof of that colour, which overhangs by `eaves`.
  void build(Builder& builder, Color roof_color, double eaves) const;
  /// Windows between two heights, about `pitch` apart, of which glass takes `share`.
  void glaze(Builder& builder, double sill, double head, double pitch, double share) const;
  /// A railing round the roof.
  void fence(Builder& builder, double margin) const;
};

/// With yards, radars and aerials.
void mast(Builder& builder, Vector foot, double height);
/// It fills the frame's cube, and has a band and a black top.
void funnel(Builder& builder, const Frame& frame, Color color, Color band);
/// Enclosed, and 7 m long.
void lifeboat(Builder& builder, const Frame& frame);
/// It hangs on a wall that faces along z.
void lifebuoy(Builder& builder, Vector center);
/// Its drum lies along z.
void winch(Builder& builder, Vector foot, double size);
/// A fender along the deck's edge, on the starboard side.
void rubbing_strake(Builder& builder, const Hull& hull, double radius);

/// A model whose look is one part.
ShipModel launch_whole(const Hull& hull, const std::string& name, const Builder& builder);

}  // namespace twinbit::detail::scenic
