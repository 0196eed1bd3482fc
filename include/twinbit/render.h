// Pictures of a `World`, drawn by Vulkan from the very buffers that were computed.
//
//     World world(read_scene("harbour.toml"));
//     Graphics graphics;
//     Renderer renderer(graphics, world, {.width = 1920, .height = 1080}, Device::open("cuda"));
//     world.advance_to(time);
//     renderer.draw(world.camera());
//     Array<uint8_t> picture = renderer.read_picture();
//
// On one rasteriser a picture has the same bytes whichever device computed it. Pictures from
// different GPUs may differ. docs/rendering.md has the method.
#pragma once

#include "twinbit/handover.h"
#include "twinbit/world.h"

namespace twinbit {

struct GraphicsOptions {
  /// Draw on this device's card, if it is a GPU that can. Otherwise on the first that can.
  std::optional<Device> beside;
  bool presents = false;  ///< Whether it needs swapchains, for a window.
};

/// A Vulkan device that draws. It must outlive its renderers.
class Graphics {
 public:
  /// Throws `device_unavailable`, naming what is missing, if no device can draw.
  explicit Graphics(const GraphicsOptions& options = {});
  ~Graphics();
  Graphics(const Graphics&) = delete;
  Graphics& operator=(const Graphics&) = delete;

  /// For computing on it, and for the lock on its one queue.
  const vulkan::AdoptedDevice& adopted() const;
  /// The instance has every surface extension that the system offers.
  const vulkan::Handles& handles() const;

  struct Parts;
  const Parts& parts() const { return *parts_; }

 private:
  std::unique_ptr<Parts> parts_;
};

enum class PixelOrder { rgba, bgra };

struct RenderOptions {
  int width = 1280;
  int height = 720;
  /// The vertices along a side of each of the sea's nested grids: a multiple of 32, from 64 to
  /// 2048.
  int sea_grid = 512;
  PixelOrder order = PixelOrder::rgba;

  bool operator==(const RenderOptions&) const = default;
};

/// The latest frame that the GPU has finished, which may be two behind.
struct FrameReport {
  double compute_seconds = 0;
  double copy_seconds = 0;
  double draw_seconds = 0;
  /// The passes that `draw_seconds` is made of.
  std::array<std::pair<std::string_view, double>, 6> passes{};
};

/// Use one from a single thread at a time.
class Renderer {
 public:
  /// `world` must outlive it. `computing` is as for `vulkan::Handover`.
  Renderer(const Graphics& graphics, World& world, const RenderOptions& options = {},
           const Placement& computing = {});
  /// The world's foam goes back to the CPU.
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  /// These wait for the frames that are under way. If one throws, nothing has changed.
  void set_options(const RenderOptions& options);
  void set_sun(const Sun& sun);
  /// From the next frame on. The world's foam moves there too.
  void compute_on(const Placement& computing);

  const RenderOptions& options() const;
  const vulkan::Handover& handover() const;

  /// Queues the computing and the drawing of the world as it is now, and returns the point at which
  /// `picture` is whole. It waits only if two frames are under way.
  vulkan::TimelinePoint draw(const Camera& camera);
  /// Until all frames are drawn.
  void wait() const;

  /// uint8 (height, width, 4), sRGB, on the drawing device. The next `draw` overwrites it, after
  /// all that was submitted to the queue before.
  View<uint8_t> picture() const;
  /// Waits, and copies it to the CPU as RGB (height, width, 3).
  Array<uint8_t> read_picture() const;

  /// It does not wait.
  FrameReport report() const;
  /// Of the last frame, with those of its shadows. It waits, and reads the count back.
  int64_t count_triangles() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace twinbit
