// The main operations, each at sizes from tiny to large.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "twinbit/array.h"

namespace twinbit::cli {

/// An operation at one size.
struct Rung {
  AnyArray input;      ///< In host memory, not yet filled.
  Shape output_shape;  ///< The output has the input's type.
  std::function<void(const Placement&, const AnyView& input, const AnyView& output)> run;
};

struct Ladder {
  std::string work, detail, unit;  ///< As in `Panel`.
  std::vector<int64_t> sizes;
  Rung (*rung)(int64_t size) = nullptr;
};

/// Those whose `work` holds `filter`; throws `UsageError` if none does. The largest sides are
/// divided by `divisor`.
std::vector<Ladder> choose_ladders(std::string_view filter, int64_t divisor);

}  // namespace twinbit::cli
