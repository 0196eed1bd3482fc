// NumPy's .npy: a signature, a version, a header's length, a Python dictionary, and the elements.
#pragma once

#include <array>
#include <string_view>

namespace twinbit::detail::npy {

constexpr std::string_view kSignature = "\x93NUMPY";

/// The codes of a `descr`, without the byte order, in the order of `Type`.
constexpr std::array<std::string_view, 10> kTypeCodes = {"u1", "i1", "u2", "i2", "u4",
                                                         "i4", "u8", "i8", "f4", "f8"};

}  // namespace twinbit::detail::npy
