// One row of the proof's table.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/random.h"
#include "twinbit/array.h"

namespace twinbit::detail {

enum class Content {
  noise,     ///< Any value of an integer type; floats of mixed signs and sizes.
  extremes,  ///< The least and the greatest; for floats also subnormals, -0, infinities and NaNs.
  greatest,  ///< For the largest sums.
  /// Floats crowded about the subnormals, 1 and overflow, whose sums often tie, carry or cancel.
  edges,
  terms,       ///< Floats of either size, whose products' sum shows its order.
  odd_terms,   ///< The same, with a few from `edges`.
  tiny_terms,  ///< Their products are about the subnormals.
};

struct Operand {
  Type type;
  Shape shape;
  Content content = Content::noise;
  int bits = 0;  ///< If not 0, integer noise is signed, and this wide.
};

struct Case {
  std::string operation;
  std::string options;
  /// Each run of `inputs_per_result` makes one result, all in one call.
  std::vector<Operand> inputs;
  std::function<AnyArray(ViewList, const Placement&)> result_of;
  std::function<void(const Placement&, ViewList, ViewList)> write_into;
  /// Of the first result, with the inputs drawn from seed 0. It stands in for the reference.
  std::optional<uint64_t> pinned_hash;
  size_t inputs_per_result = 1;
};

using NoiseWork =
    std::function<void(const Placement&, const AnyView& noise, const AnyView& result)>;

/// For work that makes its own arguments from int32 noise.
Case noise_case(const char* operation, const std::string& options, const Shape& noise, Type type,
                const Shape& result, const NoiseWork& work);

inline Case pinned(uint64_t hash, Case subject) {
  subject.pinned_hash = hash;
  return subject;
}

/// All but the pinned ones.
std::vector<Case> drawn_cases(Random& random, int random_cases);
std::vector<Case> pinned_cases();

/// The fixed cases, and `random_cases` more for each operation.
std::vector<Case> image_cases(Random& random, int random_cases);
std::vector<Case> pinned_image_cases();
std::vector<Case> kernel_cases(Random& random, int random_cases);
std::vector<Case> pinned_kernel_cases();
std::vector<Case> linalg_cases(Random& random, int random_cases);
std::vector<Case> pinned_linalg_cases();
std::vector<Case> matmul_cases(Random& random, int random_cases);
std::vector<Case> pinned_matmul_cases();
std::vector<Case> sea_cases(Random& random, int random_cases);
std::vector<Case> wake_cases(Random& random, int random_cases);
std::vector<Case> pinned_sea_cases();
std::vector<Case> pinned_wake_cases();
std::vector<Case> ship_cases(Random& random, int random_cases);
std::vector<Case> pinned_ship_cases();
std::vector<Case> crowd_cases(Random& random, int random_cases);
std::vector<Case> pinned_crowd_cases();
std::vector<Case> paths_cases(Random& random, int random_cases);
std::vector<Case> pinned_paths_cases();
std::vector<Case> glyph_cases(Random& random, int random_cases);
std::vector<Case> pinned_glyph_cases();

}  // namespace twinbit::detail
