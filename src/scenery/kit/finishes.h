// The materials of generated scenery. All are white, and take their colour from the vertices.
#pragma once

#include "twinbit/material.h"

namespace twinbit::detail::scenic {

enum class Finish {
  paint,
  matte,
  gloss,
  cloth,  ///< Seen from both sides.
  plating,
  ribbed,
  concrete,
  paving,
  facade,  ///< A window in each square of 3 m.
  foliage,
  country,
};

/// Its texture is left for the assembly to number.
Material material_of(Finish finish);
/// The metres after which its texture repeats, or 0 if it has none.
double tile_of(Finish finish);
/// Of a finish that has one.
Texture texture_of(Finish finish);

}  // namespace twinbit::detail::scenic
