// Small, sound files with many features, for mutations to start from.
#pragma once

#include <string>
#include <vector>

#include "twinbit/io.h"

namespace twinbit::test {

using Samples = std::vector<std::string>;

Samples image_samples(FileFormat format);
Samples buoy_samples();
Samples csv_samples();
Samples gltf_samples();
Samples map_samples();
Samples obj_samples();
Samples scenario_samples();
Samples scene_samples();
Samples stl_samples();
Samples transforms_samples();

}  // namespace twinbit::test
