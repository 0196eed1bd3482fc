// One writer for each format. Each checks the image before it writes anything.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "io/picture.h"
#include "twinbit/io.h"

namespace twinbit::detail {

struct WriteJob {
  const Image& image;
  int quality;
  std::string extension;  ///< In lower case. It picks the variant of PNM and of NIfTI.
  OutputFile& file;
  Warnings& warnings;
};

void encode_jpeg(const WriteJob& job);
void encode_png(const WriteJob& job);
void encode_webp(const WriteJob& job);
void encode_tiff(const WriteJob& job);
void encode_bmp(const WriteJob& job);
void encode_pnm(const WriteJob& job);
void encode_npy(const WriteJob& job);
void encode_nifti(const WriteJob& job);

inline std::span<const std::byte> bytes_at(const void* data, size_t size) {
  return {static_cast<const std::byte*>(data), size};
}

inline std::span<const std::byte> bytes_of(std::string_view text) {
  return bytes_at(text.data(), text.size());
}

inline void append_little_endian(std::string& bytes, uint32_t value, int size) {
  for (int index = 0; index < size; ++index) bytes += static_cast<char>(value >> 8 * index);
}

}  // namespace twinbit::detail
