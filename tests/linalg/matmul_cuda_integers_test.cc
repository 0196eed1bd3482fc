// Runs each of CUDA's integer methods on shapes that it would not be chosen for. That reaches every
// branch with small products, and the kernel of other cards on Hopper too.
#include <gmock/gmock.h>

#include <random>

#include "linalg/cuda/matmul_integers/methods.h"
#include "support/devices.h"
#include "twinbit/linalg.h"

namespace twinbit::test {
namespace {

using namespace detail;
using namespace detail::cuda_integers;

struct Method {
  const char* name;
  void (*multiply)(CudaQueue& queue, const MatmulJob& job);
};

constexpr std::array kMethods = {
    Method{"columns", multiply_by_columns},
    Method{"entries", multiply_by_entries},
    Method{"thin", multiply_thin},
    Method{"tiles", multiply_by_tiles},
    Method{"warps",
           [](CudaQueue& queue, const MatmulJob& job) {
             multiply_on_tensor_cores(queue, job, {.by_warpgroups = false});
           }},
    Method{"the card's best",
           [](CudaQueue& queue, const MatmulJob& job) {
             multiply_on_tensor_cores(queue, job, {.by_warpgroups = has_warpgroups(queue.card())});
           }},
    Method{"pieces", [](CudaQueue& queue, const MatmulJob& job) {
             multiply_on_tensor_cores(
                 queue, job,
                 {.by_warpgroups = has_warpgroups(queue.card()), .most_limb_bytes = 100'000});
           }}};

/// How a batch of matrices lies in its array.
struct Layout {
  Shape array_shape(const Shape& shape) const {
    const int64_t matrices = repeats ? 1 : shape[0];
    const int64_t lines = shape[is_transposed ? 2 : 1];
    const int64_t length = shape[is_transposed ? 1 : 2] * step + margin;
    return is_interleaved ? Shape{lines, matrices, length} : Shape{matrices, lines, length};
  }

  AnyView view_of(const AnyView& array) const {
    AnyView view = array.slice(2, margin, array.shape()[2], step);
    if (is_interleaved) view = view.permute({1, 0, 2});
    if (is_flipped) view = view.flip(1).flip(0);
    return is_transposed ? view.permute({0, 2, 1}) : view;
  }

  bool is_transposed = false;
  bool is_interleaved = false;
  bool is_flipped = false;
  bool repeats = false;
  int step = 1;
  int margin = 0;
};

struct Product {
  Type type;
  int64_t batches, m, n, k;
  Layout a, b, c;
  int a_bits = 32;
  int b_bits = 32;
};

class CudaIntegerMatmul : public DeviceTest {
 protected:
  int draw(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }

  Layout draw_layout(bool may_repeat) {
    return {.is_transposed = draw(0, 1) == 0,
            .is_interleaved = draw(0, 3) == 0,
            .is_flipped = draw(0, 7) == 0,
            .repeats = may_repeat && draw(0, 3) == 0,
            .step = draw(0, 7) == 0 ? 2 : 1,
            .margin = draw(0, 2) == 0 ? draw(1, 16) : 0};
  }

  AnyArray noise(Type type, const Shape& shape, int bits) {
    AnyArray array(type, shape);
    if (type == Type::int8) {
      for (int8_t& term : View<int8_t>(array).elements()) term = static_cast<int8_t>(random_());
    } else {
      for (int32_t& term : View<int32_t>(array).elements())
        term = static_cast<int32_t>(random_()) >> (32 - bits);
    }
    return array;
  }

  void expect_definition(const Product& product) {
    const auto& [type, batches, m, n, k, a, b, c, a_bits, b_bits] = product;
    expect_definition(product, noise(type, a.array_shape({batches, m, k}), a_bits),
                      noise(type, b.array_shape({batches, k, n}), b_bits));
  }

  // The whole array is compared, so that a write outside the result shows.
  void expect_definition(const Product& product, const AnyView& a, const AnyView& b) {
    const AnyArray before =
        noise(Type::int32, product.c.array_shape({product.batches, product.m, product.n}), 32);
    const AnyArray expected = before.to(Device::cpu());
    Task task;
    const auto job_in = [&](const AnyView& left, const AnyView& right, const AnyView& result) {
      task.inputs = {Window{product.a.view_of(left)}, Window{product.b.view_of(right)}};
      task.output = product.c.view_of(result);
      return MatmulJob(task);
    };
    matmul_reference(job_in(a, b, expected));

    const Stream stream(device());
    for (const Method& method : kMethods) {
      const AnyArray result = before.to(device());
      const MatmulJob job = job_in(a.to(device()), b.to(device()), result);
      stream.queue().submit([&] { method.multiply(as_cuda(stream.queue()), job); });
      stream.wait();
      EXPECT_EQ(hash(result), hash(expected))
          << method.name << ", " << name_of(product.type) << ", " << to_string(task.output.shape())
          << " with K of " << product.k;
    }
  }

 private:
  std::mt19937 random_{6};  // NOLINT(cert-msc32-c,cert-msc51-cpp): it must repeat.
};
TWINBIT_TEST_ON(CudaIntegerMatmul, "cuda");

TEST_P(CudaIntegerMatmul, TakesAnySizesAndLayouts) {
  for (int round = 0; round < 160; ++round) {
    const int unit = draw(0, 1) == 0 ? 16 : 1;
    const auto size = [&](int most) {
      return unit * draw(1, (draw(0, 2) == 0 ? 20 : most) / unit);
    };
    expect_definition({round % 2 == 0 ? Type::int8 : Type::int32, draw(1, 3), size(150), size(150),
                       size(600), draw_layout(true), draw_layout(false), draw_layout(false)});
  }
}

TEST_P(CudaIntegerMatmul, TakesAlignedBytesAsTheyLie) {
  for (const bool is_interleaved : {false, true}) {
    const Layout a = {.is_interleaved = is_interleaved, .margin = 16};
    const Layout b = {.is_transposed = true, .is_interleaved = is_interleaved};
    expect_definition({Type::int8, 3, 131, 77, 208, a, b});
  }
}

TEST_P(CudaIntegerMatmul, TakesEachPairOfLimbCounts) {
  for (const int a_bits : {8, 15, 23, 32}) {
    for (const int b_bits : {8, 15, 23, 32})
      expect_definition({Type::int32, 1, 70, 90, 300, {}, {}, {}, a_bits, b_bits});
  }
}

TEST_P(CudaIntegerMatmul, NoticesOneLargeTerm) {
  for (const int32_t large : {128, -129, 32'640, -32'897, 8'355'712, -8'421'505}) {
    const Array<int32_t> ones = filled<int32_t>({1, 129, 129}, 1);
    const Array<int32_t> other = filled<int32_t>({1, 129, 129}, 1);
    other(0, 128, 128) = large;
    expect_definition({Type::int32, 1, 129, 129, 129}, ones, other);
    expect_definition({Type::int32, 1, 129, 129, 129}, other, ones);
  }
}

TEST_P(CudaIntegerMatmul, TakesMoreTilesThanTheCardHasRoomFor) {
  for (const Type type : {Type::int8, Type::int32}) {
    expect_definition({type, 1, 2300, 2050, 5});
    expect_definition({type, 70, 140, 200, 16, {}, {.is_transposed = true, .repeats = true}});
    expect_definition({type, 300, 9, 9, 700});
  }
}

TEST_P(CudaIntegerMatmul, CutsUpALongSum) {
  for (const Type type : {Type::int8, Type::int32}) {
    expect_definition({type, 1, 1, 1, 100'003});
    expect_definition({type, 2, 9, 35, 10'001, {}, {}, {.margin = 3}});
  }
}

// There are enough batches that K stays whole, and a sum passes 2^31 within the tensor cores.
TEST_P(CudaIntegerMatmul, NeverSaturates) {
  const int64_t k = 140'000;
  expect_definition({Type::int8, 150, 1, 1, k, {.repeats = true}}, filled<int8_t>({1, 1, k}, -128),
                    filled<int8_t>({150, k, 1}, -128));
}

}  // namespace
}  // namespace twinbit::test
