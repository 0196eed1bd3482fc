// The short check that a device passes before it is used.
#pragma once

#include <string_view>

#include "core/portable.h"

namespace twinbit::detail {

/// The device gets the operands at run time, so that no compiler can work the answers out for it.
struct KnownAnswers {
  float near_one = 0x1.001p0f;
  float minus_square = -0x1.002p0f;
  float three = 3.0f;
  float least_normal = 0x1p-126f;

  float unfused = -1;
  float rounded = -1;
  float quotient = -1;
  float subnormal = -1;

  TWINBIT_PORTABLE void compute() {
    unfused = near_one * near_one + minus_square;
    rounded = near_one * near_one;
    quotient = near_one / three;
    subnormal = least_normal / three;
  }

  /// Throws, naming the device and the operation, if an answer is wrong.
  void check(std::string_view device) const;
  /// The same, for a device whose own division and subnormals we never rely on.
  void check_multiply_and_add(std::string_view device) const;
};

}  // namespace twinbit::detail
