// Scenes: TOML files that describe a sea and what is on it. docs/scenes.md has every key.
//
//     Scene scene = read_scene("storm.toml");
//     OceanSimulation ocean(scene.ocean);
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "twinbit/assembly.h"
#include "twinbit/camera.h"
#include "twinbit/simulation.h"
#include "twinbit/walkers.h"

namespace twinbit {

struct CameraSpec {
  /// If absent, they are chosen to show what is in the scene. With `follow`, they are offsets from
  /// that ship.
  std::optional<std::array<double, 3>> position;
  std::optional<std::array<double, 3>> target;
  std::optional<int> follow;
  double orbit = 0;  ///< The degrees a second at which it circles its target, from `time` on.
  double field_of_view = Camera{}.field_of_view;
  double exposure = 0;
  double time = 0;  ///< When the first picture is taken.
};

/// Each character has one of these in place of the colour of the meshes of that name.
struct ColorChoice {
  std::string mesh;
  std::vector<Color> colors;
};

struct CrowdSpec {
  Model model;
  WalkersSpec walkers;
  std::vector<ColorChoice> colors;
};

struct Scene {
  OceanSpec ocean;  ///< With its buoy records and hull meshes read, and every ship named.
  /// What is seen of each ship, in the coordinates of its mesh or its built-in hull. A `World`
  /// gives a ship that has none, or an empty one, its bare hull.
  std::vector<Assembly> ship_looks;
  /// The colour of each ship's bare hull, where it has one of its own. The list may be empty.
  std::vector<std::optional<Color>> ship_colors;
  std::vector<Assembly> assemblies;  ///< One for each [[parts]], in the world's coordinates.
  std::vector<CrowdSpec> crowds;
  CameraSpec camera;
  Sun sun;
  /// What was repaired or left out, each led by the file and the line.
  std::vector<std::string> warnings;
};

struct ReadSceneOptions {
  /// Leaves out ships' looks, parts and crowds. Their keys are checked, but their files not opened.
  bool ocean_only = false;
};

/// Reads a scene and the files that it names, and checks that its sea holds and its ships float.
///
/// Throws `bad_file`, `unsupported_file` or `file_system`. A message gives the file, the line and
/// the cause, as in "storm.toml:7: [[wave]] has no key 'amplitud'; the nearest is 'amplitude'".
Scene read_scene(const std::filesystem::path& path, const ReadSceneOptions& options = {});

}  // namespace twinbit
