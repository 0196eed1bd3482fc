// The proof's cases for matrix products. `twinbit verify --only matmul` runs them alone.
#include <fmt/core.h>

#include <array>

#include "twinbit/linalg.h"
#include "verify/case.h"

namespace twinbit::detail {
namespace {

using enum Type;

constexpr std::array kTypes = {float32, float64, int32, int8};
constexpr std::array kFloatContents = {Content::terms, Content::terms, Content::odd_terms,
                                       Content::tiny_terms, Content::edges};
// Both sides of each size of limb.
constexpr std::array kIntegerBits = {1, 7, 8, 9, 11, 15, 16, 17, 23, 24, 25, 32, 32};

/// A product that reaches one of a back end's kernels.
struct Size {
  Type type;
  int64_t m, n, k;
  int64_t batches = 0;  ///< 0 for no such axis.
};

const std::vector<Size> kCpuSizes = {
    // Several blocks of columns and of terms, strips of rows, and parts of a strided c.
    {float32, 33, 980, 520},
    {float64, 100, 30, 520},
    {int8, 17, 200, 2100},
    {float32, 5, 3, 9000},
    {float32, 250, 970, 2},
    // Few rows, which stream b in place.
    {float32, 7, 9500, 30},
    {float32, 15, 300, 70},
    {float64, 1, 700, 70},
    {int32, 3, 300, 70},
    {int8, 1, 700, 70},
    // Dot products.
    {float32, 37, 1, 150, 2},
    {float64, 37, 1, 150},
    {int32, 5, 1, 150},
    {int8, 5, 1, 150},
    // Batches: many to a call of the kernel, and so few that threads share their rows.
    {float32, 4, 4, 4, 3000},
    {float64, 9, 26, 3, 40},
    {int8, 5, 19, 3, 70},
    {int32, 40, 50, 60, 7}};

// The bits of a and of b, for each way in which the CPU takes int32.
constexpr std::array<std::array<int, 2>, 5> kCpuLimbs = {
    {{8, 8}, {16, 9}, {32, 16}, {8, 17}, {32, 32}}};

const std::vector<Size> kCudaFloatSizes = {
    // Few rows or columns, past the end of their ring; and products too small for a tile.
    {float32, 3, 70, 530},
    {float64, 70, 3, 270},
    {float32, 4, 4, 4, 3000},
    {float64, 3, 5, 2, 3000},
    // Small tiles, as an H100 chooses them. tests/linalg/cuda_floats_test.cc runs large ones too.
    {float32, 30, 28, 37, 300},
    {float32, 100, 1400, 31},
    {float32, 700, 1400, 7},
    {float64, 250, 250, 70},
    {float64, 250, 1400, 7}};

const std::vector<Size> kCudaIntegerSizes = {
    {int8, 8, 5, 12, 70},     {int32, 8, 5, 12, 70},    // Columns.
    {int8, 2, 3, 40'001},     {int32, 2, 3, 40'001},    // Entries, with K cut up.
    {int8, 11, 200, 1040},    {int32, 200, 3, 1041},    // Thin.
    {int8, 33, 20, 2000},     {int32, 33, 20, 500},     // Tiles.
    {int8, 130, 140, 4112},   {int32, 100, 110, 6101},  // Tensor cores: K cut up,
    {int8, 140, 200, 16, 70}, {int32, 1030, 1100, 9}};  // and Hopper's wide tiles.

// Short sums of floats have a few odd terms, so that some strips of a tile are made again.
const std::vector<Size> kVulkanSizes = {
    // Large tiles, then small ones.
    {float32, 900, 801, 12},
    {float64, 801, 900, 12},
    {int32, 900, 800, 12},
    {int8, 900, 801, 13},
    {float32, 40, 50, 20, 220},
    {float64, 370, 360, 65},
    {int32, 33, 61, 70, 66},
    {int8, 370, 360, 133},
    // On lavapipe, these carry their sums from one dispatch to the next: tiles, strips, entries.
    {float32, 50, 45, 1000},
    {int8, 45, 50, 3800},
    {float64, 19, 3, 3800},
    {int32, 4, 8, 3800, 64}};

Case matmul_case(const Operand& a, const Operand& b) {
  return {
      .operation = "matmul",
      .options = fmt::format("by {}", to_string(b.shape)),
      .inputs = {a, b},
      .result_of = [](ViewList in, const Placement& where) { return matmul(in[0], in[1], where); },
      .write_into = [](const Placement& where, ViewList in,
                       ViewList out) { matmul(where, in[0], in[1], out[0]); },
      .inputs_per_result = 2};
}

Case noise_case(const Size& size, int bits = 0) {
  const auto operand = [&](int64_t rows, int64_t columns) {
    const bool is_float = size.type == float32 || size.type == float64;
    return Operand{size.type,
                   size.batches > 0 ? Shape{size.batches, rows, columns} : Shape{rows, columns},
                   is_float ? Content::terms : Content::noise, bits};
  };
  return matmul_case(operand(size.m, size.k), operand(size.k, size.n));
}

int64_t draw_size(Random& random, int64_t most) {
  return random.one_in(8) ? 1
                          : random.between(1, random.one_in(3) ? std::min<int64_t>(most, 9) : most);
}

Case random_case(Random& random, Type type) {
  const int batch_axes = random.one_in(3) ? static_cast<int>(random.between(1, 3)) : 0;
  const int64_t most = batch_axes > 0 ? 20 : 80;
  const int64_t k = draw_size(random, random.one_in(8) ? 5 * most : most);
  std::array<Operand, 2> operands = {Operand{type, {draw_size(random, most), k}},
                                     Operand{type, {k, draw_size(random, most)}}};
  for (int axis = 0; axis < batch_axes; ++axis) {
    const int64_t size = random.between(1, batch_axes == 1 ? 20 : 3);
    for (Operand& operand : operands)
      operand.shape = operand.shape.with_axis(0, random.one_in(4) ? 1 : size);
  }
  if (random.one_in(10)) operands[random.next() % 2].shape = {k};
  const Content content = kFloatContents[random.next() % kFloatContents.size()];
  for (Operand& operand : operands) {
    if (type == float32 || type == float64) operand.content = content;
    if (type == int32) operand.bits = kIntegerBits[random.next() % kIntegerBits.size()];
  }
  return matmul_case(operands[0], operands[1]);
}

}  // namespace

std::vector<Case> matmul_cases(Random& random, int random_cases) {
  std::vector<Case> cases;
  cases.reserve(random_cases);
  for (int index = 0; index < random_cases; ++index)
    cases.push_back(random_case(random, kTypes[index % kTypes.size()]));
  for (const Type type : kTypes) cases.push_back(noise_case({type, 131, 259, 67}));
  for (const auto [a_bits, b_bits] : kCpuLimbs) {
    cases.push_back(matmul_case({int32, {35, 531}, Content::noise, a_bits},
                                {int32, {531, 70}, Content::noise, b_bits}));
  }
  for (const auto* sizes : {&kCpuSizes, &kCudaFloatSizes, &kCudaIntegerSizes}) {
    for (const Size& size : *sizes) cases.push_back(noise_case(size));
  }
  for (const Size& size : kVulkanSizes) {
    Case& added = cases.emplace_back(noise_case(size));
    for (Operand& operand : added.inputs) {
      if (operand.content == Content::terms && size.k < 100) operand.content = Content::odd_terms;
    }
  }
  return cases;
}

std::vector<Case> pinned_matmul_cases() {
  return {pinned(0xaca96654e4104b08, noise_case({float32, 300, 200, 500})),
          pinned(0x171f6ff47abccd6e, noise_case({float64, 300, 200, 500})),
          pinned(0xb67fc1cd06ec93e0, noise_case({int32, 300, 200, 500})),
          pinned(0x3dd2fc3565921a95, noise_case({int32, 300, 200, 500}, 11)),
          pinned(0x2cbcd521211843ca, noise_case({int8, 300, 200, 500}))};
}

}  // namespace twinbit::detail
