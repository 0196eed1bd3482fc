// A job as raster.glsl takes it.
#pragma once

#include "backends/vulkan/dispatches.h"
#include "image/gpu/addresses.h"

namespace twinbit::detail {

struct ShaderRaster : SampleAddresses {
  ShaderRaster(Queue& queue, const Raster& raster);

  /// Whether rows are whole runs of so many pixels, aligned for the widest accesses of runs.glsl.
  bool has_tidy_runs(int run_pixels) const;

  int32_t width;
  int32_t alignment;  ///< Of every row, up to 16 bytes; 0 unless they are packed.
};

struct ShaderJob {
  ShaderJob(Queue& queue, const Job& job);

  ShaderRaster source;
  ShaderRaster result;
  int32_t front;
  int32_t back;
  int32_t top;
  int32_t bottom;
};

/// As samples.glsl numbers the types.
inline int32_t shader_type(Type type) {
  return static_cast<int32_t>(type);
}

}  // namespace twinbit::detail
