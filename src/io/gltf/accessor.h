// The elements of a glTF accessor, packed, however they are stored: strided, sparse or quantised.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "io/gltf/document.h"

namespace twinbit::detail {

constexpr int64_t kMaxAccessorNumbers = int64_t{3} << 27;

struct ElementType {
  std::string_view name;
  int components;
};

constexpr ElementType kScalar{"SCALAR", 1};
constexpr ElementType kVec2{"VEC2", 2};
constexpr ElementType kVec3{"VEC3", 3};
constexpr ElementType kVec4{"VEC4", 4};
constexpr ElementType kMat4{"MAT4", 16};

/// All of an accessor's numbers as Draco gives them, which then stand in for its buffer view.
using Decoded = std::optional<std::vector<double>>;

// `reference` holds the accessor's index.

int64_t element_count(const GltfDocument& document, const JsonValue& reference);
/// Normalised integers become fractions. Refuses NaN and infinity.
std::vector<float> read_floats(GltfDocument& document, const JsonValue& reference, ElementType type,
                               const Decoded& decoded = {});
/// Refuses components that are not unsigned integers.
std::vector<uint32_t> read_indices(GltfDocument& document, const JsonValue& reference,
                                   ElementType type, const Decoded& decoded = {});

}  // namespace twinbit::detail
