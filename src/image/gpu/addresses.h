#pragma once

#include "image/raster.h"

namespace twinbit::detail {

#include "image/gpu/addresses-inl.h"

/// `first` is the device's address for `raster.first`.
inline SampleAddresses addresses_of(const Raster& raster, uint64_t first) {
  return {static_cast<int64_t>(first) - raster.first_plane * raster.plane_step -
              raster.first_row * raster.row_step,
          raster.plane_step, raster.row_step, raster.pixel_step, raster.channel_step};
}

}  // namespace twinbit::detail
