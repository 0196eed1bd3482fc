// What the tests of the renderer share. They look for things that are painted magenta, as no water
// and no sky is.
#pragma once

#include <optional>

#include "support/devices.h"
#include "twinbit/render.h"
#include "twinbit/scenery.h"
#include "world/scenes.h"

namespace twinbit::test {

inline constexpr Color kMagenta{1, 0, 1};
inline constexpr RenderOptions kSmall{.width = 128, .height = 96, .sea_grid = 64};

/// A test that draws, with its parameter's device to compute. It skips where nothing can draw.
class DrawingTest : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (IsSkipped()) return;
    try {
      graphics_ = std::make_unique<Graphics>(GraphicsOptions{.beside = device()});
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::device_unavailable || std::getenv("CI") != nullptr) throw;
      GTEST_SKIP() << error.what();
    }
  }

  const Graphics& graphics() const { return *graphics_; }

  Array<uint8_t> picture_of(Scene scene, const Camera& camera, double time = 0) const {
    World world(std::move(scene));
    world.advance_to(time);
    Renderer renderer(graphics(), world, kSmall, device());
    return picture_by(renderer, camera);
  }

  static Array<uint8_t> picture_by(Renderer& renderer, const Camera& camera) {
    renderer.draw(camera);
    return renderer.read_picture();
  }

 private:
  std::unique_ptr<Graphics> graphics_;
};

/// Straight down, with north at the top, so that a pixel is a metre wide at y = `level`.
inline Camera map_of(double x, double z, double level = 0) {
  return {
      .position = {x, level + kSmall.height / 2., z}, .target = {x, level, z}, .field_of_view = 90};
}

inline Matrix3x4 stretched(std::array<float, 3> middle, std::array<float, 3> size) {
  return {{{size[0], 0, 0, middle[0]}, {0, size[1], 0, middle[1]}, {0, 0, size[2], middle[2]}}};
}

/// White cubes of 1 m, tinted.
inline Assembly boxes(std::vector<Part> parts) {
  Assembly assembly = scenery("box");
  assembly.shapes[0].surfaces[0].paint = {{.color = {1, 1, 1}, .roughness = 1}};
  assembly.parts = std::move(parts);
  return assembly;
}

inline Assembly magenta_box(std::array<float, 3> middle, std::array<float, 3> size) {
  return boxes({{.matrix = stretched(middle, size), .tint = kMagenta}});
}

/// One sample of the four is enough.
inline bool is_magenta(const View<uint8_t>& picture, int64_t x, int64_t y) {
  return std::min(picture(y, x, 0), picture(y, x, 2)) > picture(y, x, 1) + 15;
}

struct Patch {
  int count = 0;
  double x = 0, y = 0;  ///< Its middle, from the picture's.
};

inline Patch magenta_in(const View<uint8_t>& picture) {
  Patch patch;
  const int64_t height = picture.shape()[0], width = picture.shape()[1];
  for (int64_t y = 0; y < height; ++y) {
    for (int64_t x = 0; x < width; ++x) {
      if (!is_magenta(picture, x, y)) continue;
      ++patch.count;
      patch.x += (static_cast<double>(2 * x + 1 - width) / 2 - patch.x) / patch.count;
      patch.y += (static_cast<double>(2 * y + 1 - height) / 2 - patch.y) / patch.count;
    }
  }
  return patch;
}

inline CrowdSpec magenta_figures(const WalkersSpec& walkers) {
  CrowdSpec spec{Model(walking_figure()), walkers};
  for (const RigMesh& mesh : spec.model.rig().meshes)
    spec.colors.push_back({mesh.name, {kMagenta}});
  return spec;
}

}  // namespace twinbit::test
