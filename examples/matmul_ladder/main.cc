// From the textbook matrix product to the tensor cores, in float64, with the same bits at every
// step. docs/matmul_ladder.md walks through it.
//
//     matmul_ladder [SIZE]
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <random>

#include "steps.h"
#include "twinbit/linalg.h"

using namespace twinbit;

namespace {

constexpr int kLargest = 16384;
constexpr int kSkipped = 77;

Array<double> noise(int size, int seed, Device device) {
  const Array<double> matrix({size, size});
  std::mt19937_64 random(seed);
  std::normal_distribution<double> normal;
  for (double& entry : matrix.elements()) entry = normal(random);
  return matrix.to(device);
}

bool climb(Device gpu, int size) {
  const Stream stream(gpu);
  const Array<double> a = noise(size, 1, gpu);
  const Array<double> b = noise(size, 2, gpu);
  const Array<double> c({size, size}, gpu);
  const double peak = measure_peak(cuda::native_stream(stream));
  fmt::print("{}: {} x {} in float64; the measured peak is {:.1f} Tflop/s\n\n", gpu.description(),
             size, size, peak / 1e12);
  fmt::print("{:16}{:>11}{:>9}{:>9}{:>9}  bits\n", "step", "flop/byte", "ms", "Tflop/s", "of peak");

  std::optional<uint64_t> naive_hash;
  bool all_agree = true;
  const auto report = [&](const char* name, const std::string& intensity, const auto& multiply) {
    copy(stream, a, c);  // So that a step which writes nothing cannot pass.
    std::array<double, 5> times{};
    for (double& time : times) {
      const Event start = stream.record();
      multiply();
      time = stream.record().seconds_since(start);
    }
    std::ranges::sort(times);
    const double rate = 2.0 * size * size * size / times[2];
    const uint64_t found = hash(c);
    const bool agrees = found == naive_hash.value_or(found);
    fmt::print("{:16}{:>11}{:9.2f}{:9.2f}{:8.1f}%  {}\n", name, intensity, times[2] * 1e3,
               rate / 1e12, 100 * rate / peak,
               !naive_hash ? fmt::format("{:016x}", found)
               : agrees    ? "the same"
                           : "DIFFERENT");
    naive_hash = naive_hash.value_or(found);
    all_agree &= agrees;
  };
  for (const Step& step : steps()) {
    report(step.name, fmt::format("{:.2f}", step.intensity),
           [&] { step.launch(cuda::native_stream(stream), {a.data(), b.data(), c.data(), size}); });
  }
  report("twinbit::matmul", "", [&] { matmul(stream, a, b, c); });
  return all_agree;
}

}  // namespace

int main(int count, char** arguments) {
  int size = 4096;
  if (count > 1) {
    const std::string_view text = arguments[1];
    if (std::from_chars(text.begin(), text.end(), size).ec != std::errc()) size = 0;
  }
  if (size <= 0 || size > kLargest || size % kSizeStep != 0) {
    fmt::print(stderr, "SIZE must be a multiple of {}, up to {}\n", kSizeStep, kLargest);
    return 2;
  }
  try {
    return climb(Device::open("cuda"), size) ? 0 : 1;
  } catch (const Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    return error.kind() == ErrorKind::device_unavailable ? kSkipped : 1;
  }
}
