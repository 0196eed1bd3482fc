#pragma once

#include <cstdint>

namespace twinbit::cli {

/// A byte that looks random, and is the same for the same place on every machine.
inline int noise_at(int64_t x, int64_t y = 0, int64_t z = 0) {
  uint64_t bits = static_cast<uint64_t>(x + (y << 20) + (z << 40) + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 29)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 32)) * 0x94d049bb133111eb;
  return static_cast<int>(bits >> 56);
}

}  // namespace twinbit::cli
