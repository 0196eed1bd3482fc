// What the tables and the kernels of skinning agree on.
#pragma once

namespace twinbit::skinning {

/// The vertices of a block share one list of joints and of morph targets, with a weight or a change
/// of 0 where a vertex has none. So SIMD lanes and GPU threads all read the same matrix, and
/// nothing is gathered. As lists are in rising order and 0 adds nothing, blocks decide no bits.
inline constexpr int kBlockVertices = 16;

/// A block is rows of one number for each vertex: x, y and z of the position, and of the normal;
/// a row of weights for each joint; and three rows for each change of position, then of normal.
inline constexpr int kPositionRow = 0;
inline constexpr int kNormalRow = 3;
inline constexpr int kFirstWeightRow = 6;

/// Smaller coordinates and weights count as 0. A palette's numbers are loaded as 0 or at least
/// 2^-64, so a product of the two is a multiple of 2^-126, and no sum of those is subnormal.
inline constexpr float kLeastFactor = 0x1p-39f;
/// Likewise for the parts of a unit normal.
inline constexpr float kLeastInNormal = 0x1p-30f;

}  // namespace twinbit::skinning
