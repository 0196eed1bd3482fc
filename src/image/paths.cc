#include "image/paths.h"

#include "core/build_config.h"

namespace twinbit::detail {

constinit const Paths kRecolorPaths{recolor_reference, recolor_cpu, if_cuda_built(recolor_cuda)};
constinit const Paths kNormalizePaths{normalize_reference, normalize_cpu,
                                      if_cuda_built(normalize_cuda)};
constinit const Paths kFilterPaths{filter_reference, filter_cpu, if_cuda_built(filter_cuda)};
constinit const Paths kBoxPaths{box_reference, box_cpu, if_cuda_built(box_cuda)};

}  // namespace twinbit::detail
