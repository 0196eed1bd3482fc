// The names of option values, as the command line and the manual spell them.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace twinbit {

namespace detail {
size_t index_of_name(std::span<const std::string_view> names, std::string_view name);
}

/// An enum whose header declares `names_of`, which lists its names in the order of their values.
template <class Enum>
concept NamedEnum = requires(Enum value) { names_of(value); };

template <NamedEnum Enum>
std::string_view name_of(Enum value) {
  return names_of(value)[static_cast<size_t>(value)];
}

/// The value called `name`. Throws, listing the names, if there is none.
template <NamedEnum Enum>
Enum parse_name(std::string_view name) {
  return static_cast<Enum>(detail::index_of_name(names_of(Enum{}), name));
}

}  // namespace twinbit
