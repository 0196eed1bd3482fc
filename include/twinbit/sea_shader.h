// The sea in a shader of your own. twinbit_sea.hlsl and twinbit_sea.glsl move a vertex with the
// bits that `displace` gives it. All that they know of a sea is one buffer, which is filled here.
//
//     rows.resize(sea_shader_row_count(ocean.sea()));
//     write_sea_shader_rows(ocean.sea(), origin, time, rows);   // then upload them
//
// docs/engines.md has the shader's side.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "twinbit/sea.h"

namespace twinbit {

/// One element of the buffer: an `int4`.
using SeaShaderRow = std::array<int32_t, 4>;

/// It grows and shrinks with the sea's rings.
int64_t sea_shader_row_count(const Sea& sea);

/// The constants for `origin` and `time`, and then the waves and the rings. Throws if `rows` is too
/// short. Any rows beyond the count are left alone, and it allocates nothing.
void write_sea_shader_rows(const Sea& sea, const Origin& origin, double time,
                           std::span<SeaShaderRow> rows);

}  // namespace twinbit
