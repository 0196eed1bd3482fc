// Maps for finding paths, and the Moving AI benchmarks' lists of queries.
//
//     const GridMap map(read_map("arena.map"));
//     for (const ScenarioRow& row : read_scenario("arena.map.scen")) find_path(map, row.query);
//
// docs/paths.md has the rules and the limits.
#pragma once

#include <filesystem>
#include <vector>

#include "twinbit/array.h"
#include "twinbit/grid.h"

namespace twinbit {

/// (H, W) costs, of which 0 is blocked. The file is a Moving AI `.map`, a picture whose dark pixels
/// are walls, or a `.npy` of costs. It throws as `read_image` does.
AnyArray read_map(const std::filesystem::path& path);

struct ScenarioRow {
  PathQuery query;
  int64_t map_width = 0;
  int64_t map_height = 0;
  double length = 0;  ///< The published one.
  int64_t line = 0;
};

/// A Moving AI `.scen` file. Throws `bad_file`, with the file and the line, or `file_system`.
std::vector<ScenarioRow> read_scenario(const std::filesystem::path& path);

}  // namespace twinbit
