#include "painter.h"

#include <utility>

#include "gil.h"

#if TWINBIT_HAS_RENDERER
#include "twinbit/render.h"
#endif

namespace twinbit::python {

#if TWINBIT_HAS_RENDERER

struct Painter {
  Painter(World& world, const RenderOptions& options, const Placement& computing)
      : graphics({.beside = computing.named_device()}),
        renderer(graphics, world, options, computing),
        sun(world.scene().sun) {}

  Graphics graphics;
  Renderer renderer;
  Sun sun;
  int depth = fork_depth();
};

Array<uint8_t> paint(std::shared_ptr<Painter>& painter, World& world, const PictureOptions& options,
                     const Placement& computing) {
  const RenderOptions wanted{options.width, options.height, options.sea_grid};
  // A forked child can neither use its parent's renderer nor free it.
  if (!painter || painter->depth != fork_depth()) {
    painter = std::shared_ptr<Painter>(new Painter(world, wanted, computing), [](Painter* made) {
      if (made->depth == fork_depth()) delete made;
    });
  }
  Renderer& renderer = painter->renderer;
  // Between pictures the foam is on the CPU, where Python may read it with no stream to wait for.
  try {
    if (renderer.options() != wanted) renderer.set_options(wanted);
    if (std::exchange(painter->sun, options.sun) != options.sun) renderer.set_sun(options.sun);
    world.ocean().move_to(renderer.handover().where());
    renderer.draw(options.camera);
    const Array<uint8_t> picture = renderer.read_picture();
    world.ocean().move_to(Device::cpu());
    return picture;
  } catch (const Error&) {
    painter.reset();
    throw;
  }
}

#else

Array<uint8_t> paint(std::shared_ptr<Painter>& /*painter*/, World& /*world*/,
                     const PictureOptions& /*options*/, const Placement& /*computing*/) {
  throw Error(ErrorKind::device_unavailable,
              "render: this build has no renderer; build with TWINBIT_VULKAN and TWINBIT_RENDER");
}

#endif

}  // namespace twinbit::python
