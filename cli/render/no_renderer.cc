#include "render/filming.h"
#include "twinbit/error.h"

namespace twinbit::cli {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the other definition keeps the scene.
FilmingReport film(Scene, const Shot&, const FilmingDevices&, FrameOutput&) {
  throw Error(ErrorKind::device_unavailable,
              "this build has no renderer; configure it with -DTWINBIT_VULKAN=ON "
              "-DTWINBIT_RENDER=ON, which need libvulkan-dev and glslang-tools");
}

}  // namespace twinbit::cli
