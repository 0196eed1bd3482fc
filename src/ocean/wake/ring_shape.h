// The proportions of every ring, for the formula and the host alike.
#pragma once

namespace twinbit::detail::ring {

/// In wavelengths: the radius of the patch that was touched, and the furthest that ripples go.
inline constexpr float kCore = 0.5f;
inline constexpr float kReach = 16;
/// In periods.
inline constexpr float kLife = 24;
/// A ring's frequencies lie within this share of its strongest one.
inline constexpr float kBand = 0.8f;

/// Places and times are whole numbers of this many metres or seconds.
inline constexpr int kFineBits = 16;
inline constexpr float kFineUnit = 0x1p-16f;

inline constexpr int kMarksInWord = 32;

inline constexpr double kLeastWavelength = 0.02;
inline constexpr double kMostWavelength = 500;

}  // namespace twinbit::detail::ring
