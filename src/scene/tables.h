// The schema: one reader for each table of a scene, each in a file of its own. They check the form
// of the values, and leave their ranges to the library, where it lies below this one.
#pragma once

#include <string>
#include <vector>

#include "scene/table.h"
#include "twinbit/scene.h"

namespace twinbit::detail::scene {

using Warnings = std::vector<std::string>;

/// The limit of places, in metres.
constexpr double kFarthest = 1e9;

Water read_water(const Table& table);
Wave read_wave(const Table& table);
Spectrum read_spectrum(const Table& table, Warnings& warnings);
Ring read_touch(const Table& table);
Sun read_sun(const Table& table);
CameraSpec read_camera(const Table& table, std::span<const ShipSpec> ships);

// Each of these adds one to the scene, with its warnings.

void add_ship(const Table& table, const ReadSceneOptions& options, Scene& scene);
void add_parts(const Table& table, const ReadSceneOptions& options, Scene& scene);
void add_crowd(const Table& table, const ReadSceneOptions& options, Scene& scene);

std::optional<ModelAxis> read_axis(const Table& table, std::string_view key);
/// The file that `key` names, or its `node`.
Assembly read_model_file(const Table& table, std::string_view key,
                         const std::optional<std::string>& node, Warnings& warnings);

/// Where waves go, from `direction` or from the compass bearing `from`.
double read_direction(const Table& table);

}  // namespace twinbit::detail::scene
