#include "image/paths.h"

#include "core/build_config.h"

namespace twinbit::detail {

namespace {

// At compile time, so that a path whose file was left out of the build need not exist.
consteval Paths of_built_backends(Paths paths) {
  if (!kCudaBuilt) paths.cuda = nullptr;
  if (!kVulkanBuilt) paths.vulkan = nullptr;
  return paths;
}

}  // namespace

constinit const Paths kRecolorPaths =
    of_built_backends({recolor_reference, recolor_cpu, recolor_cuda, recolor_vulkan});
constinit const Paths kNormalizePaths =
    of_built_backends({normalize_reference, normalize_cpu, normalize_cuda, normalize_vulkan});
constinit const Paths kFilterPaths =
    of_built_backends({filter_reference, filter_cpu, filter_cuda, filter_vulkan});
constinit const Paths kBoxPaths = of_built_backends({box_reference, box_cpu, box_cuda, box_vulkan});
constinit const Paths kFloatBoxPaths =
    of_built_backends({float_box_reference, float_box_cpu, float_box_cuda, float_box_vulkan});

}  // namespace twinbit::detail
