#include "arguments.h"

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace twinbit::capi {
namespace {

// Beyond these, a number is far likelier to be negative or never set than to be meant.
constexpr size_t kMostItems = INT32_MAX;
constexpr size_t kLargestStruct = 4096;

size_t size_of_struct(const void* given, size_t first_size, const char* name) {
  const size_t size = required(static_cast<const size_t*>(given), name);
  if (size < first_size || size > kLargestStruct || size % alignof(size_t) != 0) {
    refuse("the struct_size of `{}` is {}; set it to the struct's sizeof, which is {} or more",
           name, size, first_size);
  }
  return size;
}

}  // namespace

void check_array(const void* first, size_t count, size_t alignment, const char* name) {
  if (count == 0) return;
  if (first == nullptr) refuse("`{}` is null", name);
  if (count > kMostItems)
    refuse("the count of `{}` is {}, but may be {} at most", name, count, kMostItems);
  if (reinterpret_cast<uintptr_t>(first) % alignment != 0)
    refuse("the address of `{}` is no multiple of {}", name, alignment);
}

void check_index(int32_t index, size_t count, const char* name) {
  if (count == 0) refuse("`{}` is {}, but there are none", name, index);
  if (index < 0 || static_cast<size_t>(index) >= count)
    refuse("`{}` is {}, but must be from 0 to {}", name, index, count - 1);
}

std::string lines_of(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

void read_struct(const void* given, size_t first_size, std::span<std::byte> ours,
                 const char* name) {
  const std::span theirs(static_cast<const std::byte*>(given),
                         size_of_struct(given, first_size, name));
  const size_t shared = std::min(theirs.size(), ours.size());
  if (std::ranges::any_of(theirs.subspan(shared), [](std::byte one) { return one != std::byte{}; }))
    refuse("`{}` sets a field of a later release than this library's", name);
  std::memcpy(ours.data(), theirs.data(), shared);
}

void write_struct(std::span<const std::byte> ours, size_t first_size, void* result,
                  const char* name) {
  const size_t size = size_of_struct(result, first_size, name);
  std::memset(result, 0, size);
  std::memcpy(result, ours.data(), std::min(size, ours.size()));
  std::memcpy(result, &size, sizeof size);
}

}  // namespace twinbit::capi
