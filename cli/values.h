// Reads the values of options. Each function throws `UsageError`, and says what would be right.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "command.h"
#include "twinbit/image.h"

namespace twinbit::cli {

/// Empty parts are kept.
std::vector<std::string_view> split(std::string_view text, char separator);

int64_t parse_integer(std::string_view text, int64_t least, int64_t most);
/// Any finite number.
double parse_number(std::string_view text);
double parse_positive(std::string_view text);
/// Bytes, or K, M, G or T of them, as in 256M, 1.5GiB or 64kb. Each is 1024 of the one before.
int64_t parse_bytes(std::string_view text);
/// One side of an image.
int64_t parse_side(std::string_view text);
/// WxH or WxHxD.
Size parse_size(std::string_view text);

/// X, X,Y or X,Y,Z, each read by `parse`.
template <class T, class Parse>
PerAxis<T> parse_per_axis(std::string_view text, const Parse& parse) {
  std::vector<T> values;
  for (const std::string_view part : split(text, ',')) {
    values.push_back(static_cast<T>(parse(part)));
  }
  if (values.size() == 1) return {values[0]};
  if (values.size() == 2) return {values[0], values[1]};
  if (values.size() == 3) return {values[0], values[1], values[2]};
  throw UsageError("give one value, or one for each axis as X,Y or X,Y,Z");
}

}  // namespace twinbit::cli
