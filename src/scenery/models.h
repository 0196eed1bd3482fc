// The models behind twinbit/scenery.h.
#pragma once

#include "twinbit/scenery.h"

namespace twinbit::detail::scenic {

ShipModel container_ship(Color paint);
ShipModel ferry(Color paint);
ShipModel launch(Color paint);
ShipModel tug(Color paint);
ShipModel yacht(Color paint);

Assembly harbour();
Assembly shipyard_block(int64_t parts);

}  // namespace twinbit::detail::scenic
