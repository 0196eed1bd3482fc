#include "image/vulkan/shader_job.h"

namespace twinbit::detail {

static_assert(static_cast<int>(Type::uint8) == 0 && static_cast<int>(Type::uint16) == 2 &&
                  static_cast<int>(Type::int16) == 3 && static_cast<int>(Type::float32) == 8,
              "samples.glsl has these numbers");

ShaderRaster::ShaderRaster(Queue& queue, const Raster& raster)
    : SampleAddresses(addresses_of(raster, as_vulkan(queue).address_of(raster.first))),
      width(raster.width) {
  const int64_t bits = origin | plane_step | row_step | 16;
  alignment = raster.packed_rows ? static_cast<int32_t>(bits & -bits) : 0;
}

bool ShaderRaster::has_tidy_runs(int run_pixels) const {
  const int64_t bits = run_pixels * pixel_step | 16;
  return width % run_pixels == 0 && alignment >= (bits & -bits);
}

ShaderJob::ShaderJob(Queue& queue, const Job& job)
    : source(queue, job.input),
      result(queue, job.output),
      front(static_cast<int32_t>(job.planes.begin)),
      back(static_cast<int32_t>(job.planes.end)),
      top(static_cast<int32_t>(job.rows.begin)),
      bottom(static_cast<int32_t>(job.rows.end)) {}

}  // namespace twinbit::detail
