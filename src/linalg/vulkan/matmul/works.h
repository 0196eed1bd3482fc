// What the shaders of `matmul` are told, laid out as in matrices.glsl, and the three methods.
#pragma once

#include "backends/vulkan/dispatches.h"
#include "linalg/matmul_job.h"

namespace twinbit::detail::vulkan_matmul {

enum class Arithmetic : int32_t { int8, int8_dots, int32, floats_by_hardware, floats_by_integers };

/// What one group of strips.comp makes.
inline constexpr int kStripRows = 8;
inline constexpr int kStripColumns = 16;

/// The rows of a or c, or the columns of b. Steps count bytes.
struct OperandLines {
  int64_t first;
  int64_t batch_step;
  int64_t line_step;
  int64_t step;
};

struct Product {
  OperandLines a;
  OperandLines b;
  OperandLines c;
  int32_t batches;
  int32_t m;
  int32_t n;
  int32_t k;
};

/// A word for each strip of an operand's lines, and one for both operands, which holds `stamp` if
/// they have a float that the hardware may get wrong. A new stamp takes the place of clearing: a
/// word that holds it by chance only has a strip made twice.
struct Marks {
  int64_t any;
  int64_t first;
  int32_t batch_step;
  uint32_t stamp;
};

/// A job's queue, and how that multiplies its type.
struct Multiplier {
  Multiplier(VulkanQueue& owner, Type operand_type);

  int sum_bytes() const { return type == Type::float64 ? 8 : 4; }
  /// Every shader takes it as constant 1.
  int32_t arithmetic_constant() const { return static_cast<int32_t>(arithmetic); }
  /// For a job that `for_each_piece` has cut.
  Product product_of(const MatmulJob& job) const;

  template <class Work>
  void dispatch(const Shader& shader, const std::array<int32_t, 8>& constants, const Work& work,
                int64_t groups) const {
    Dispatches<Work> dispatches(queue);
    dispatches.add(
        {&shader, constants, type == Type::float32 && arithmetic == Arithmetic::floats_by_hardware},
        work, groups);
    dispatches.run();
  }

  VulkanQueue& queue;
  Type type;
  Arithmetic arithmetic;
};

void multiply_by_entries(const Multiplier& multiplier, const MatmulJob& job);
void multiply_by_strips(const Multiplier& multiplier, const MatmulJob& job);
/// Not for `Arithmetic::floats_by_integers`.
void multiply_by_tiles(const Multiplier& multiplier, const MatmulJob& job);
/// Makes the marked strips of a piece again, from its first term.
void repair_strips(const Multiplier& multiplier, const MatmulJob& piece, const Marks& rows,
                   const Marks& columns);

}  // namespace twinbit::detail::vulkan_matmul
