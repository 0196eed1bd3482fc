#pragma once

#include "core/plan.h"
#include "glyphs/records.h"

namespace twinbit::detail {

struct SheetData;

/// `coverage` holds `rows` of the sheet, packed.
void rasterize_reference(const SheetData& sheet, const Range& rows, uint8_t* coverage);
void rasterize_cpu(Queue& queue, const glyphs::TileJob& job);
void rasterize_cuda(Queue& queue, const glyphs::TileJob& job);
void rasterize_vulkan(Queue& queue, const glyphs::TileJob& job);

}  // namespace twinbit::detail
