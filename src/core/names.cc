#include "twinbit/names.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/fail.h"

namespace twinbit::detail {

size_t index_of_name(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) refuse("'{}' is not one of {}", name, fmt::join(names, ", "));
  return static_cast<size_t>(found - names.begin());
}

}  // namespace twinbit::detail
