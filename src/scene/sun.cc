#include "scene/tables.h"

namespace twinbit::detail::scene {

Sun read_sun(const Table& table) {
  table.allow({"bearing", "elevation", "clouds", "visibility"});
  Sun sun;
  table.read_within("bearing", sun.bearing, -360, 360);
  table.read_within("elevation", sun.elevation, 0, 90);
  table.read_within("clouds", sun.clouds, 0, 1);
  table.read_within("visibility", sun.visibility, 1, kFarthest);
  return sun;
}

}  // namespace twinbit::detail::scene
