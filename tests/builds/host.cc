// Runs the proof inside a program that is built with -ffast-math, and so flushes subnormals.
//
//     fast_math_host CASES [THREADS...]   each SIMD target, and then each number of threads
//     fast_math_host CASES xN [DEVICE]    from N host threads at once, on one device
#include <atomic>
#include <bit>
#include <cstdio>
#include <limits>
#include <span>
#include <string>
#include <thread>

#include "sharing.h"
#include "twinbit/verify.h"

namespace {

using namespace twinbit;

bool flushes_subnormals() {
  const volatile float least = std::numeric_limits<float>::min();
  return std::bit_cast<uint32_t>(least / 2) == 0;
}

bool passes(const std::string& name, const std::vector<Device>& devices,
            const VerifyOptions& options) {
  size_t cases = 0, failures = 0;
  for (const Verdict& verdict : verify(devices, options)) {
    cases += verdict.cases;
    failures += verdict.failures.size();
    for (const std::string& failure : verdict.failures)
      std::printf("%s: %s\n", verdict.device.c_str(), failure.c_str());
  }
  std::printf("%s: %zu of %zu cases failed\n", name.c_str(), failures, cases);
  std::fflush(stdout);
  return cases > 0 && failures == 0;
}

bool passes_at_once(int callers, int cases, const char* device) {
  const Device shared = Device::open(device, {.threads = 4});
  std::atomic<bool> all_pass = sharing_changes_nothing(callers, shared);
  std::printf("shared objects: %s\n", all_pass ? "the same bits" : "OTHER BITS");
  std::fflush(stdout);
  std::vector<std::jthread> threads;
  threads.reserve(callers);
  for (int caller = 0; caller < callers; ++caller) {
    threads.emplace_back([&, caller] {
      // Pairs have the same cases, and so want the same tables.
      const VerifyOptions options{
          .seed = caller / 2 + uint64_t{1}, .cases = cases, .pinned = false};
      if (!passes("caller " + std::to_string(caller), {shared}, options)) all_pass = false;
    });
  }
  threads.clear();
  return all_pass;
}

bool passes_everywhere(int cases, std::span<char*> thread_counts) {
  std::vector<Device> devices = devices_to_verify({.threads = 1});
  for (const char* count : thread_counts)
    devices.push_back(Device::open("cpu", {.threads = std::stoi(count)}));
  std::string names;
  for (const Device& device : devices)
    names += device.name() + "/" + std::to_string(device.threads()) + " ";
  return passes(names, devices, {.cases = cases});
}

}  // namespace

int main(int argc, char** argv) try {
  const std::span words(argv, argc);
  if (words.size() < 2 || !flushes_subnormals()) {
    std::puts(
        "usage: fast_math_host CASES [THREADS...] | CASES xN [DEVICE]; link it with -ffast-math");
    return 2;
  }
  const int cases = std::stoi(words[1]);
  const bool passed =
      words.size() > 2 && words[2][0] == 'x'
          ? passes_at_once(std::stoi(words[2] + 1), cases, words.size() > 3 ? words[3] : "cpu")
          : passes_everywhere(cases, words.subspan(2));
  if (flushes_subnormals()) return passed ? 0 : 1;
  std::puts("the program's own float mode was changed");
  return 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
