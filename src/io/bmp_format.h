// The numbers of the BMP format that the reader and the writer share.
#pragma once

#include <cstdint>

namespace twinbit::detail::bmp {

constexpr int kFileHeaderBytes = 14;

// The second header's size gives its version.
constexpr int kCoreHeaderBytes = 12;
constexpr int kInfoHeaderBytes = 40;
constexpr int kAlphaMaskHeaderBytes = 56;
constexpr int kOs2HeaderBytes = 64;
constexpr int kV4HeaderBytes = 108;
constexpr int kV5HeaderBytes = 124;

enum class Compression : uint32_t { none, rle8, rle4, bit_fields, jpeg, png, alpha_bit_fields };

/// Rows are padded to a multiple of 4 bytes.
constexpr int64_t row_bytes(int64_t width, int bits) {
  return (width * bits + 31) / 32 * 4;
}

}  // namespace twinbit::detail::bmp
