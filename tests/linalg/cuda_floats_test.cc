// A card picks one kernel for a product, so the proof sees only some. These tests run them all.
#include <cmath>
#include <limits>
#include <random>

#include "core/portable.h"
#include "linalg/cuda/matmul_floats/choice.h"
#include "linalg/cuda/matmul_floats/pack.h"
#include "support/devices.h"
#include "twinbit/linalg.h"

namespace twinbit::test {
namespace {

using namespace detail;
using namespace detail::cuda_floats;

MatmulJob job_of(const AnyView& a, const AnyView& b, const AnyView& c) {
  return MatmulJob(Task{.inputs = {{{a}, {b}}}, .output = c});
}

enum class Layout { by_rows, by_columns, shifted, scattered };

/// A batch of matrices within a larger array.
struct Embedded {
  Embedded(Type type, const Shape& shape, Layout layout, Device device)
      : whole(type, {shape[0], side_for(shape), side_for(shape)}, device), view(whole) {
    if (layout == Layout::by_columns) view = view.permute({0, 2, 1});
    if (layout == Layout::scattered) view = view.flip(1).slice(2, 0, view.shape()[2], 2);
    const int64_t first = layout == Layout::shifted ? 1 : 0;
    view = view.slice(1, 0, shape[1]).slice(2, first, first + shape[2]);
  }

  static int64_t side_for(const Shape& shape) {
    return 4 * (std::max(shape[1], 2 * shape[2]) / 4 + 1);
  }

  AnyArray whole;
  AnyView view;
};

/// Rows of a whose sums show their order, rows of subnormals, and rows whose sums are zeros of
/// either sign.
template <class T>
std::array<Array<T>, 2> operands_for(int64_t batches, int64_t m, int64_t n, int64_t k) {
  using Limits = std::numeric_limits<T>;
  std::array<Array<T>, 2> operands = {Array<T>({batches, m, k}), Array<T>({batches, k, n})};
  std::mt19937 random(k);
  std::uniform_real_distribution<T> uniform(-0.5, 0.5);
  const std::array<T, 4> scales = {1, Limits::min(), 2 * Limits::denorm_min(), 1000};
  int64_t index = 0;
  for (T& entry : operands[0].elements()) entry = uniform(random) * scales[index++ / k % 4];
  for (T& entry : operands[1].elements()) entry = uniform(random);
  operands[0].elements().back() = Limits::infinity();
  operands[1].elements().back() = -Limits::quiet_NaN();
  return operands;
}

class CudaFloats : public DeviceTest {
 protected:
  static std::vector<Kernel> kernels_for(Type type, const Stream& stream) {
    const CudaQueue& queue = as_cuda(stream.queue());
    std::vector<Kernel> kernels = {direct_kernel(type), few_rows_kernel(type)};
    std::ranges::copy(fma_tile_kernels(type), std::back_inserter(kernels));
    stream.queue().submit([&] {
      if (type == Type::float64 && has_exact_tensor_cores(queue))
        std::ranges::copy(tensor_tile_kernels(), std::back_inserter(kernels));
    });
    std::erase_if(kernels, [&](const Kernel& kernel) {
      return kernel.shared_bytes > queue.card().shared_bytes_per_block;
    });
    return kernels;
  }

  static void run(const Kernel& kernel, const Stream& stream, const MatmulJob& job) {
    stream.queue().submit([&] { multiply_with(kernel, as_cuda(stream.queue()), job); });
    stream.wait();
  }

  template <class T>
  void expect_the_definition(int64_t batches, int64_t m, int64_t n, int64_t k) const {
    using enum Layout;
    const auto [a, b] = operands_for<T>(batches, m, n, k);
    const AnyArray product = matmul(a, b, Device::open("reference"));
    const Stream stream(device());
    for (const auto& [of_a, of_b, of_c] :
         std::vector<std::array<Layout, 3>>{{by_rows, by_rows, by_rows},
                                            {by_columns, by_columns, shifted},
                                            {by_columns, by_rows, by_columns},
                                            {shifted, shifted, scattered},
                                            {scattered, scattered, by_rows}}) {
      const Embedded left(a.type(), a.shape(), of_a, device());
      const Embedded right(a.type(), b.shape(), of_b, device());
      const Embedded result(a.type(), product.shape(), of_c, device());
      const Embedded expected(a.type(), product.shape(), of_c, Device::cpu());
      const Array<T> background = filled<T>(result.whole.shape(), 7);
      copy(a, left.view);
      copy(b, right.view);
      copy(background, expected.whole);
      copy(product, expected.view);
      for (const Kernel& kernel : kernels_for(a.type(), stream)) {
        copy(background, result.whole);
        run(kernel, stream, job_of(left.view, right.view, result.view));
        EXPECT_EQ(hash(result.whole), hash(expected.whole))
            << kernel.name << ", " << m << " x " << n << " x " << k << ", layouts "
            << static_cast<int>(of_a) << static_cast<int>(of_b);
      }
    }
  }

  template <class T>
  void expect_the_definition() const {
    expect_the_definition<T>(1, 1, 1, 1);
    expect_the_definition<T>(3, 5, 3, 7);
    expect_the_definition<T>(2, 36, 68, 32);
    expect_the_definition<T>(2, 132, 260, 44);
    expect_the_definition<T>(1, 131, 259, 133);
    expect_the_definition<T>(1, 12, 40, 650);
  }
};
TWINBIT_TEST_ON(CudaFloats, "cuda");

TEST_P(CudaFloats, EveryKernelOfFloatsGivesTheDefinition) {
  expect_the_definition<float>();
}

TEST_P(CudaFloats, EveryKernelOfDoublesGivesTheDefinition) {
  expect_the_definition<double>();
}

TEST_P(CudaFloats, OperandsTooLargeToPackAreTakenInParts) {
  const int64_t k = 33'001;
  const int64_t side = 4100;
  ASSERT_GT(k * side * 4, 2 * kMostPackedBytes);
  // Overlapping rows make large operands of little memory.
  const Array<float> noise = operands_for<float>(1, 1, 2, k)[1].to(device());
  const auto matrices = [&](const Shape& shape, const Strides& strides) {
    return View<float>::adopt(noise.data(), shape, {.strides = strides, .device = device()});
  };
  const AnyView a = matrices({2, side, k}, {5, 3, 1});
  const AnyView b = matrices({2, k, side}, {11, 1, 7});
  const Array<float> unpacked({2, side, side}, device());
  const Stream stream(device());
  const MatmulJob job = job_of(a, b, unpacked);
  ASSERT_TRUE(choose(as_cuda(stream.queue()).card(), false, job).kernel->needs_packing);
  run(few_rows_kernel(Type::float32), stream, job);

  const Array<float> in_parts({2, side, side}, device());
  matmul(stream, a, b, in_parts);
  stream.wait();
  EXPECT_EQ(hash(in_parts), hash(unpacked));
  for (const auto& buffer : stream.queue().scratch_stack().buffers)
    EXPECT_LE(buffer->bytes(), kMostPackedBytes);
}

TEST_P(CudaFloats, DataCentreCardsPassTheCheckOfTensorCores) {
  const Stream stream(device());
  const CudaQueue& queue = as_cuda(stream.queue());
  cudaDeviceProp card{};
  ASSERT_EQ(cudaGetDeviceProperties(&card, queue.card().index), cudaSuccess);
  if (card.major != 9) GTEST_SKIP() << "only Hopper is known to pass";
  stream.queue().submit([&] { EXPECT_TRUE(has_exact_tensor_cores(queue)); });
}

constexpr Card kH100 = {.multiprocessors = 132, .shared_bytes_per_block = 227 << 10};
constexpr Card kT4 = {.multiprocessors = 40, .shared_bytes_per_block = 64 << 10};

// Choosing reads no element.
KernelChoice choice_for(const Card& card, bool has_tensor_cores, Type type, int64_t m, int64_t n,
                        int64_t k) {
  const AnyArray entry(type, {1, 1});
  MatmulJob job = job_of(entry, entry, entry);
  job.m = m;
  job.n = job.b.row_step = job.c.row_step = n;
  job.k = job.a.row_step = k;
  return choose(card, has_tensor_cores, job);
}

TEST(CudaFloatChoice, StaysWithinWhatTheCardHas) {
  for (const int64_t size : {1, 30, 256, 1000, 4096}) {
    for (const Type type : {Type::float32, Type::float64}) {
      const Kernel& kernel = *choice_for(kT4, false, type, size, size, size).kernel;
      EXPECT_LE(kernel.shared_bytes, kT4.shared_bytes_per_block);
      EXPECT_FALSE(kernel.name.starts_with("tensor"));
    }
  }
  EXPECT_EQ(choice_for(kH100, true, Type::float64, 4096, 4096, 4096).kernel->name,
            "tensor 128x128");
}

TEST(CudaFloatChoice, LeavesAFringeThatWouldCostAWave) {
  const KernelChoice choice = choice_for(kH100, false, Type::float32, 4097, 4097, 4097);
  const Kernel& kernel = *choice.kernel;
  const int64_t tiles =
      divide_up(choice.rows, kernel.rows) * divide_up(choice.columns, kernel.columns);
  const int64_t slots = round_up(tiles, kH100.multiprocessors);
  EXPECT_GE(std::min(choice.rows, choice.columns), 4096);
  EXPECT_GT(tiles, slots * 95 / 100);
}

TEST(CudaFloatChoice, TakesAColumnAsARow) {
  const KernelChoice choice = choice_for(kH100, false, Type::float32, 4096, 1, 4096);
  EXPECT_EQ(choice.kernel->name, "few rows");
  EXPECT_TRUE(choice.transposes);
}

TEST(CudaFloatChoice, StagesRowsThatWouldCrowdTheCache) {
  // Short rows of whole vectors do not.
  EXPECT_GT(choice_for(kH100, false, Type::float32, 1'000'000, 1, 63).kernel->shared_bytes, 0);
  EXPECT_GT(choice_for(kH100, false, Type::float32, 1'000'000, 1, 256).kernel->shared_bytes, 0);
  EXPECT_EQ(choice_for(kH100, false, Type::float32, 1'000'000, 1, 16).kernel->name, "direct");
  EXPECT_EQ(choice_for(kH100, false, Type::float32, 1'000'000, 3, 3).kernel->name, "direct");
}

TEST(CudaFloatChoice, DoesNotPackWhatCannotBeCutToFit) {
  EXPECT_FALSE(choice_for(kH100, false, Type::float32, 4096, 4096, 1 << 20).kernel->needs_packing);
}

}  // namespace
}  // namespace twinbit::test
