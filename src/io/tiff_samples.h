// Getting a TIFF page's samples out of its strips or tiles, whatever they mean.
#pragma once

#include "io/tiff_file.h"
#include "twinbit/array.h"

namespace twinbit::detail {

/// Refuses a page that is past the limits, or larger than its file can hold.
void check_tiff_page(const TiffFile& tiff, int64_t file_bytes);

/// The page as (H, W) or (H, W, samples). Depths under 16 bits are widened to whole bytes, and
/// not scaled.
AnyArray read_tiff_samples(const TiffFile& tiff);

}  // namespace twinbit::detail
