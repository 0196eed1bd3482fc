// Checks of what a C caller passes: pointers, counts, constants, and structs of any release.
#pragma once

#include <fmt/core.h>

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "twinbit/error.h"

namespace twinbit::capi {

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> format, Values&&... values) {
  throw Error(ErrorKind::invalid_argument, fmt::format(format, std::forward<Values>(values)...));
}

void check_array(const void* first, size_t count, size_t alignment, const char* name);

template <class T>
T& required(T* pointer, const char* name) {
  check_array(static_cast<const void*>(pointer), 1, alignof(T), name);
  return *pointer;
}

inline const char* text_of(const char* text, const char* name) {
  return &required(text, name);
}

template <class T>
std::span<T> array_of(T* first, size_t count, const char* name) {
  check_array(first, count, alignof(T), name);
  return {first, count};
}

void check_index(int32_t index, size_t count, const char* name);

/// The value for a C constant. They are listed in the order of those constants.
template <class T, class... Rest>
T choice_of(int32_t constant, const char* name, T first, Rest... rest) {
  const std::array values{first, rest...};
  check_index(constant, values.size(), name);
  return values[constant];
}

inline std::optional<double> unless_zero(double value) {
  return value == 0 ? std::nullopt : std::optional(value);
}

std::string lines_of(const std::vector<std::string>& lines);

/// The size that a struct had when it was first released. Specialise it when one grows.
template <class T>
inline constexpr size_t kFirstSize = sizeof(T);

void read_struct(const void* given, size_t first_size, std::span<std::byte> ours, const char* name);
void write_struct(std::span<const std::byte> ours, size_t first_size, void* result,
                  const char* name);

/// The caller's struct, as this release has it.
template <class T>
T read(const T* given, const char* name) {
  T ours{};
  read_struct(given, kFirstSize<T>, std::as_writable_bytes(std::span(&ours, 1)), name);
  return ours;
}

template <class T>
T read_or_zero(const T* given, const char* name) {
  return given == nullptr ? T{} : read(given, name);
}

/// The caller's array has the stride of its own release, which its first struct tells.
template <class T>
std::vector<T> read_all(const T* given, size_t count, const char* name) {
  check_array(given, count, alignof(T), name);
  std::vector<T> all;
  for (size_t index = 0; index < count; ++index) {
    const auto* bytes = reinterpret_cast<const std::byte*>(given) + index * given->struct_size;
    all.push_back(read(reinterpret_cast<const T*>(bytes), name));
    if (all.back().struct_size != given->struct_size)
      refuse("the `{}` differ in their struct_size", name);
  }
  return all;
}

template <class T>
void write(const T& ours, T* result, const char* name) {
  write_struct(std::as_bytes(std::span(&ours, 1)), kFirstSize<T>, result, name);
}

/// Makes a handle, and leaves it null if `make` throws.
template <class Handle, class Make>
void create(Handle** handle, const char* name, const Make& make) {
  required(handle, name) = nullptr;
  *handle = new Handle(make());
}

}  // namespace twinbit::capi
