#include "backends/cpu/host_processor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <hwy/targets.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cstring>

#include "backends/cpu/host_memory.h"
#include "core/fail.h"
#include "core/float_mode.h"
#include "core/forks.h"
#include "core/known_answers.h"
#include "core/per_thread.h"

namespace twinbit::detail {
namespace {

// TBB's workers may have held its locks at a fork, so a child then works on its own thread.
constinit StartedOnce thread_pool;

class HostMarker final : public Marker {
 public:
  bool done() override { return true; }
  void wait() override {}
  double seconds_since(const Marker& start) override {
    return std::chrono::duration<double>(time_ - static_cast<const HostMarker&>(start).time_)
        .count();
  }

 private:
  std::chrono::steady_clock::time_point time_ = std::chrono::steady_clock::now();
};

class HostProcessor final : public Processor {
 public:
  HostProcessor(Info info, int64_t target, int threads)
      : Processor(std::move(info)), target_(target), threads_(threads), arena_(threads) {}

  std::shared_ptr<Buffer> allocate(int64_t bytes) override {
    return allocate_on_host(Device(*this), bytes);
  }
  std::shared_ptr<Buffer> allocate_pinned(int64_t bytes) override {
    return allocate_on_host(Device::cpu(), bytes);
  }
  std::shared_ptr<Queue> new_queue() override;

  int64_t target() const { return target_; }
  int threads() const { return threads_; }
  tbb::task_arena& arena() { return arena_; }

 private:
  int64_t target_;
  int threads_;
  tbb::task_arena arena_;  // It starts no thread until it is first entered.
};

// Every thread has one, so what an odd job needed must not stay with it.
struct ThreadScratch : ScratchStack {
  ThreadScratch() { largest_kept_bytes = 8 << 20; }
};

// Work is done within the call, so nothing is ever pending, and callers need no lock.
class HostQueue final : public Queue {
 public:
  explicit HostQueue(HostProcessor& processor) : Queue(Device(processor)), processor_(processor) {}

  void submit(FunctionRef<void()> work) override {
    const StandardFloatMode mode;
    work();
  }
  std::shared_ptr<Marker> record() override { return std::make_shared<HostMarker>(); }
  void wait_for(Marker& /*marker*/) override {}
  void wait() override {}

  int workers() const override { return thread_pool.is_inherited() ? 1 : processor_.threads(); }
  void for_each(int64_t count, FunctionRef<void(int64_t)> body) override {
    const auto one = [&](int64_t index) {
      const StandardFloatMode mode;
      body(index);
    };
    if (processor_.threads() == 1 || !thread_pool.claim()) {
      for (int64_t index = 0; index < count; ++index) one(index);
      return;
    }
    processor_.arena().execute(
        [&] { tbb::parallel_for(int64_t{0}, count, one, tbb::simple_partitioner()); });
  }
  void hold(const std::shared_ptr<Buffer>& /*buffer*/) override {}
  ScratchStack& scratch_stack() override { return per_thread<ThreadScratch>(); }
  void copy_within(const AnyView& from, const AnyView& to) override { copy_on_host(from, to); }
  void upload(const void* host, void* device, int64_t bytes) override {
    std::memcpy(device, host, static_cast<size_t>(bytes));
  }
  void download(const void* device, void* host, int64_t bytes) override {
    std::memcpy(host, device, static_cast<size_t>(bytes));
  }

 private:
  HostProcessor& processor_;
};

std::shared_ptr<Queue> HostProcessor::new_queue() {
  return std::make_shared<HostQueue>(*this);
}

void check_known_answers(std::string_view device) {
  const StandardFloatMode mode;
  KnownAnswers answers;
  KnownAnswers* volatile opaque = &answers;
  opaque->compute();
  answers.check(device);
}

std::string target_name(int64_t target) {
  if (target == HWY_AVX3) return "avx512";
  std::string name = hwy::TargetName(target);
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

int64_t target_named(const std::string& device) {
  const std::vector<int64_t> targets = hwy::SupportedAndGeneratedTargets();
  if (device == "cpu" && !targets.empty()) return targets.front();
  for (const int64_t target : targets) {
    if (device == "cpu:" + target_name(target)) return target;
  }
  fail(ErrorKind::device_unavailable, "{} is not available: this processor's SIMD targets are {}",
       device, fmt::join(Device::simd_targets(), ", "));
}

}  // namespace

std::unique_ptr<Processor> open_reference() {
  check_known_answers("reference");
  return std::make_unique<HostProcessor>(
      Processor::Info{"reference", "the plain scalar definitions", Backend::reference,
                      Processor::Memory::host},
      0, 1);
}

std::unique_ptr<Processor> open_cpu(const std::string& name, int threads) {
  const int64_t target = target_named(name);
  check_known_answers(name);
  const int cores = tbb::info::default_concurrency();
  threads = threads == 0 ? cores : std::min(threads, cores);
  const std::string description =
      fmt::format("{}, {} thread{}", target_name(target), threads, threads == 1 ? "" : "s");
  return std::make_unique<HostProcessor>(
      Processor::Info{name, description, Backend::cpu, Processor::Memory::host}, target, threads);
}

int64_t simd_target(const Queue& queue) {
  return static_cast<const HostProcessor&>(queue.device().processor()).target();
}

}  // namespace twinbit::detail

std::vector<std::string> twinbit::Device::simd_targets() {
  std::vector<std::string> names;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.push_back(detail::target_name(target));
  }
  return names;
}
