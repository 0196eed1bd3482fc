#include <memory>
#include <random>
#include <utility>

#include "tour/crowd_picture.h"
#include "tour/stops.h"
#include "twinbit/crowd.h"
#include "twinbit/skinning.h"

namespace twinbit::cli {
namespace {

constexpr int kFigures = 150;

/// The standard fixes this engine's numbers, but not those of its distributions.
class Dice {
 public:
  float between(float least, float most) {
    return least + (most - least) * static_cast<float>(engine_() % 1024) / 1024;
  }
  bool one_in(uint32_t count) { return engine_() % count == 0; }
  Tint one_of(std::initializer_list<Tint> tints) { return tints.begin()[engine_() % tints.size()]; }

 private:
  std::mt19937 engine_{3};
};

/// Rows that widen with the camera's view. Most walk, some run or stand, and some wave as well.
std::shared_ptr<Crowd> gather(const Model& figure) {
  auto crowd = std::make_shared<Crowd>(std::vector{figure});
  Dice dice;
  for (int row = 0; crowd->count(0) < kFigures; ++row) {
    const int abreast = 4 + row;
    for (int i = 0; i < abreast && crowd->count(0) < kFigures; ++i) {
      const float x = 1.45f * (i - 0.5f * (abreast - 1)) + dice.between(-0.4f, 0.4f);
      const float z = 1.2f - 1.75f * row + dice.between(-0.5f, 0.5f);
      const float size = dice.between(0.9f, 1.03f), heading = dice.between(-0.7f, 0.7f);
      const Character character =
          crowd->spawn(0, {{x, 0, z}, {0, heading, 0, 1}, {size, size, size}});
      const char* clip = "walk";
      if (dice.one_in(2)) clip = dice.one_in(3) ? "idle" : "run";
      crowd->play(character, {.clip = figure.clip(clip),
                              .start = dice.between(0, 4),
                              .root_motion = RootMotion::in_place});
      if (dice.one_in(6)) {
        crowd->set_layer(character, 0,
                         {.playback = {.clip = figure.clip("wave"), .start = dice.between(0, 2)},
                          .mask = figure.mask("upper body")});
      }
    }
  }
  return crowd;
}

Tint tint_of(std::string_view mesh, Dice& dice) {
  if (mesh == "skin") {
    return dice.one_of({{0.85f, 0.55f, 0.40f}, {0.66f, 0.37f, 0.22f}, {0.30f, 0.14f, 0.08f}});
  }
  if (mesh == "shirt") {
    return dice.one_of({{0.80f, 0.09f, 0.06f},
                        {0.90f, 0.52f, 0.04f},
                        {0.02f, 0.36f, 0.40f},
                        {0.08f, 0.24f, 0.70f},
                        {0.88f, 0.86f, 0.80f},
                        {0.20f, 0.44f, 0.12f},
                        {0.85f, 0.28f, 0.34f}});
  }
  if (mesh == "trousers") {
    return dice.one_of({{0.04f, 0.08f, 0.20f}, {0.04f, 0.04f, 0.05f}, {0.36f, 0.27f, 0.15f}});
  }
  if (mesh == "shoes") return dice.one_of({{0.9f, 0.9f, 0.9f}, {0.08f, 0.04f, 0.02f}});
  if (mesh == "hair") {
    return dice.one_of({{0.02f, 0.015f, 0.015f}, {0.14f, 0.055f, 0.02f}, {0.55f, 0.32f, 0.08f}});
  }
  return {0.01f, 0.01f, 0.01f};
}

AnyArray draw_figures(const Model& figure, const AnyArray& palettes) {
  const Skinned skinned = skin(figure, {.palettes = palettes});
  std::vector<TintedMesh> meshes;
  Dice dice;
  size_t next = 0;
  for (int character = 0; character < kFigures; ++character) {
    for (const RigMesh& mesh : figure.rig().meshes) {
      const size_t count = 3 * mesh.positions.size();
      const size_t first = std::exchange(next, next + count);
      const bool is_ponytail = mesh.name == "ponytail";  // It comes after the hair.
      if (is_ponytail && dice.one_in(2)) continue;
      meshes.push_back({skinned.positions.elements().subspan(first, count),
                        skinned.normals.elements().subspan(first, count), mesh.triangles,
                        is_ponytail ? meshes.back().tint : tint_of(mesh.name, dice)});
    }
  }
  return draw_on_square(meshes);
}

}  // namespace

Stop crowd_stop() {
  const Model figure(walking_figure());
  const auto animate = [crowd = gather(figure)](const Stream& stream, const AnyView&,
                                                const AnyView& palettes) {
    crowd->pose(stream, palettes);
  };
  const auto draw = [figure](const AnyArray& palettes) { return draw_figures(figure, palettes); };
  const Array<float> no_input({0});
  const Shape shape = pose_shape(figure, PoseOutput::palette, kFigures);
  return {.exhibits = {{{"a crowd of 150 figures", no_input, shape, animate}, "crowd.png", draw}}};
}

}  // namespace twinbit::cli
