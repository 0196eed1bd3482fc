// The known-answer check of the float64 tensor cores: one of our kernels against the definition.
#include <algorithm>
#include <bit>
#include <map>
#include <mutex>

#include "backends/gpu/traffic.h"
#include "core/float_mode.h"
#include "core/random.h"
#include "linalg/cuda/matmul_floats/kernels.h"

namespace twinbit::detail::cuda_floats {
namespace {

constexpr int64_t kSide = 32;
constexpr int64_t kEntries = kSide * kSide;

struct Product {
  std::array<double, kEntries> a;
  std::array<double, kEntries> b;
  std::array<double, kEntries> c;
};

/// Of either sign, with a biased exponent from `least` to `most`.
double draw(Random& random, int least, int most) {
  constexpr int kFractionBits = 52;
  constexpr uint64_t kExponent = uint64_t{0x7ff} << kFractionBits;
  const auto exponent = static_cast<uint64_t>(random.between(least, most));
  return std::bit_cast<double>((random.next() & ~kExponent) | (exponent << kFractionBits));
}

// b is below 1/2 in size, so each kind of row makes one kind of sum.
double draw_for_row(Random& random, int64_t row) {
  switch (row % 4) {
    case 0:  // Shows the order of the terms, and each rounding.
      return draw(random, 1015, 1030);
    case 1:  // Subnormal operands, products and sums.
      return draw(random, 0, 3);
    case 2:  // Zeros and the least subnormals: every sum is a zero, whose sign is at stake.
      return std::bit_cast<double>(random.next() & 0x8000000000000001);
    default:  // Overflows now and then, and must stay infinite though later terms would cancel.
      return draw(random, 2046, 2046);
  }
}

MatmulJob job_on(void* memory) {
  const auto matrix = [&](int64_t index) {
    return View<double>::adopt(static_cast<double*>(memory) + index * kEntries, {kSide, kSide});
  };
  return MatmulJob(Task{.inputs = {{{matrix(0)}, {matrix(1)}}}, .output = matrix(2)});
}

bool gives_known_answers(Device device) {
  const auto expected = std::make_unique<Product>();
  Random random(1);
  for (int64_t index = 0; index < kEntries; ++index) {
    expected->a[index] = draw_for_row(random, index / kSide);
    expected->b[index] = draw(random, 1019, 1021);
  }

  const char* action = "the check of the tensor cores";
  const std::shared_ptr<Buffer> buffer = Buffer::allocate(device, sizeof(Product));
  const CudaStream stream = make_stream();
  const auto found = std::make_unique<Product>();
  check_cuda(cudaMemcpyAsync(buffer->data(), expected.get(), sizeof(Product), cudaMemcpyDefault,
                             stream.get()),
             action);
  tensor_tile_kernels().back().launch(stream.get(), job_on(buffer->data()));
  check_cuda(cudaMemcpyAsync(found.get(), buffer->data(), sizeof(Product), cudaMemcpyDefault,
                             stream.get()),
             action);
  check_cuda(cudaStreamSynchronize(stream.get()), action);
  count_upload(sizeof(Product));
  count_download(sizeof(Product));

  const StandardFloatMode mode;
  matmul_reference(job_on(expected.get()));
  const auto bits = [](double value) { return std::bit_cast<uint64_t>(value); };
  return std::ranges::equal(found->c, expected->c, {}, bits, bits);
}

// Consumer cards have the instruction too, but it is no faster there than their few float64 units.
bool has_fast_tensor_cores(const Card& card) {
  const auto attribute = [&](cudaDeviceAttr name) {
    int value = 0;
    check_cuda(cudaDeviceGetAttribute(&value, name, card.index), "describing the card");
    return value;
  };
  return attribute(cudaDevAttrComputeCapabilityMajor) >= 8 &&
         attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) <= 4;
}

}  // namespace

bool has_exact_tensor_cores(const CudaQueue& queue) {
  static std::mutex mutex;
  static std::map<int, bool> verdicts;
  const std::scoped_lock lock(mutex);
  const Card& card = queue.card();
  if (!verdicts.contains(card.index))
    verdicts.emplace(card.index,
                     has_fast_tensor_cores(card) && gives_known_answers(queue.device()));
  return verdicts.at(card.index);
}

}  // namespace twinbit::detail::cuda_floats
