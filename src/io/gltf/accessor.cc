#include "io/gltf/accessor.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>

#include "io/file_errors.h"
#include "io/text/scanning.h"

namespace twinbit::detail {
namespace {

struct ComponentType {
  int64_t code;
  int64_t bytes;
  bool is_index;
  float normalised_one;
  double (*load)(const char*);
};

template <class Stored>
double load(const char* bytes) {
  Stored value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

constexpr std::array<ComponentType, 6> kComponentTypes = {{
    {5120, 1, false, 127, load<int8_t>},
    {5121, 1, true, 255, load<uint8_t>},
    {5122, 2, false, 32767, load<int16_t>},
    {5123, 2, true, 65535, load<uint16_t>},
    {5125, 4, true, 0, load<uint32_t>},
    {5126, 4, false, 0, load<float>},
}};

ComponentType component_type_of(const JsonValue& owner) {
  const JsonValue code = owner["componentType"];
  const auto* found = std::ranges::find(kComponentTypes, code.whole(), &ComponentType::code);
  if (found == kComponentTypes.end()) {
    bad_file("{} is {}, which glTF does not have", code.place(), code.whole());
  }
  return *found;
}

void require_index_type(const JsonValue& owner) {
  if (!component_type_of(owner).is_index) {
    bad_file("{} holds indices, so they must be unsigned integers", owner.place());
  }
}

/// The elements in the buffer view of `owner`: an accessor, or a sparse one's indices or values.
template <class Number>
std::vector<Number> read_stored(GltfDocument& document, const JsonValue& owner,
                                const ComponentType& type, int64_t count, int components) {
  const JsonValue view = document.follow("bufferViews", owner["bufferView"]);
  const std::string_view bytes = document.bytes_of_view(view);
  const int64_t element_bytes = type.bytes * components;
  int64_t stride = view["byteStride"].whole_or(0);
  if (stride == 0) stride = element_bytes;
  if (constexpr int64_t kMaxStride = 252; stride < element_bytes || stride > kMaxStride) {
    bad_file("{}.byteStride is {}, but must be from {} to {}", view.place(), stride, element_bytes,
             kMaxStride);
  }
  const int64_t offset = owner["byteOffset"].whole_or(0);
  const int64_t end = offset + (count - 1) * stride + element_bytes;
  if (count > 0 && end > std::ssize(bytes)) {
    bad_file("{} ends at byte {}, but {} has {}", owner.place(), end, view.place(), bytes.size());
  }
  std::vector<Number> numbers(count * components);
  for (int64_t element = 0; element < count; ++element) {
    const char* first = &bytes[offset + element * stride];
    for (int component = 0; component < components; ++component) {
      numbers[element * components + component] =
          static_cast<Number>(type.load(first + component * type.bytes));
    }
  }
  return numbers;
}

template <class Number>
void apply_sparse(GltfDocument& document, const JsonValue& accessor, int components,
                  std::vector<Number>& numbers) {
  const JsonValue sparse = accessor["sparse"];
  const int64_t total = std::ssize(numbers) / components;
  const int64_t count = sparse["count"].whole();
  if (count > total) bad_file("{} replaces {} of {} elements", sparse.place(), count, total);
  const JsonValue stored = sparse["indices"];
  require_index_type(stored);
  const auto indices = read_stored<uint32_t>(document, stored, component_type_of(stored), count, 1);
  const auto values = read_stored<Number>(document, sparse["values"], component_type_of(accessor),
                                          count, components);
  for (int64_t index = 0; index < count; ++index) {
    const int64_t element = indices[index];
    if (element >= total) {
      bad_file("{} holds {}, which is out of range: the accessor has {} elements", stored.place(),
               element, total);
    }
    std::copy_n(&values[index * components], components, &numbers[element * components]);
  }
}

template <class Number>
std::vector<Number> narrowed(const JsonValue& accessor, const std::vector<double>& decoded) {
  using Limits = std::numeric_limits<Number>;
  std::vector<Number> numbers;
  numbers.reserve(decoded.size());
  for (const double number : decoded) {
    const bool fits = number >= Limits::lowest() && number <= Limits::max();
    if (!fits || (Limits::is_integer && number != std::floor(number))) {
      bad_file("{} decodes to {}, which is not {}", accessor.place(), number,
               Limits::is_integer ? "an index" : "a finite float32");
    }
    numbers.push_back(static_cast<Number>(number));
  }
  return numbers;
}

template <class Number>
std::vector<Number> read_numbers(GltfDocument& document, const JsonValue& reference,
                                 ElementType type, const Decoded& decoded) {
  const JsonValue accessor = document.follow("accessors", reference);
  if (const std::string_view name = accessor["type"].text(); name != type.name) {
    bad_file("{} must be {}, but {} is {}", reference.place(), type.name, accessor.place(),
             in_quotes(name));
  }
  if (decoded) return narrowed<Number>(accessor, *decoded);
  const int64_t count = element_count(document, reference);
  if (count * type.components > kMaxAccessorNumbers) {
    bad_file("{} is past the limit of {} numbers", accessor.place(), kMaxAccessorNumbers);
  }
  std::vector<Number> numbers =
      accessor["bufferView"].exists()
          ? read_stored<Number>(document, accessor, component_type_of(accessor), count,
                                type.components)
          : std::vector<Number>(count * type.components);
  if (accessor["sparse"].exists()) apply_sparse(document, accessor, type.components, numbers);
  return numbers;
}

}  // namespace

int64_t element_count(const GltfDocument& document, const JsonValue& reference) {
  return document.follow("accessors", reference)["count"].whole();
}

std::vector<float> read_floats(GltfDocument& document, const JsonValue& reference, ElementType type,
                               const Decoded& decoded) {
  const JsonValue accessor = document.follow("accessors", reference);
  const float one =
      accessor["normalized"].is_true() ? component_type_of(accessor).normalised_one : 0;
  std::vector<float> numbers = read_numbers<float>(document, reference, type, decoded);
  for (float& number : numbers) {
    if (!std::isfinite(number)) bad_file("{} holds NaN or infinity", accessor.place());
    if (one != 0) number = std::max(number / one, -1.f);
  }
  return numbers;
}

std::vector<uint32_t> read_indices(GltfDocument& document, const JsonValue& reference,
                                   ElementType type, const Decoded& decoded) {
  require_index_type(document.follow("accessors", reference));
  return read_numbers<uint32_t>(document, reference, type, decoded);
}

}  // namespace twinbit::detail
