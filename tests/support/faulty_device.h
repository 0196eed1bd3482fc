// A device with memory of its own, which runs the definitions, and fails when it is told to.
#pragma once

#include <atomic>
#include <cstring>

#include "core/backend.h"
#include "core/float_mode.h"

namespace twinbit::test {

class FaultyProcessor final : public detail::Processor {
 public:
  /// It is never destroyed, as no processor is.
  static FaultyProcessor& make() {
    static auto* const all = new std::vector<std::unique_ptr<FaultyProcessor>>;
    return *all->emplace_back(std::make_unique<FaultyProcessor>());
  }

  FaultyProcessor() : Processor({"faulty", "a test's", Backend::reference, Memory::separate}) {}

  Device device() { return Device(*this); }

  /// Counted from now. A fault lasts, and a lack of memory does not.
  void fail_at(int call, ErrorKind kind) {
    kind_ = kind;
    has_failed_ = false;
    calls_left_ = call;
  }
  bool has_failed() const { return has_failed_; }

  void count_call() {
    const bool fails_now = calls_left_-- == 0;
    if (fails_now) has_failed_ = true;
    if (fails_now || (has_failed_ && kind_ == ErrorKind::device_fault))
      throw Error(kind_, "faulty: it was told to fail");
  }

  std::shared_ptr<Buffer> allocate(int64_t bytes) override {
    count_call();
    const int64_t total = in_use += bytes;
    if (total > capacity) {
      in_use -= bytes;
      throw Error(ErrorKind::out_of_memory, "faulty: it is full");
    }
    for (int64_t most = most_in_use;
         most < total && !most_in_use.compare_exchange_weak(most, total);) {
    }
    const std::shared_ptr<Buffer> memory = Buffer::allocate(Device::cpu(), bytes);
    return std::make_shared<Buffer>(device(), memory->data(), bytes,
                                    [this, memory] { in_use -= memory->bytes(); });
  }

  std::shared_ptr<Buffer> allocate_pinned(int64_t bytes) override {
    return Buffer::allocate(Device::cpu(), bytes);
  }

  std::shared_ptr<detail::Queue> new_queue() override;

  int64_t capacity = 12 << 20;
  std::atomic<int64_t> in_use = 0;
  std::atomic<int64_t> most_in_use = 0;
  std::atomic<int64_t> uploaded = 0;
  std::atomic<int64_t> downloaded = 0;

 private:
  std::atomic<int64_t> calls_left_ = INT64_MAX;
  std::atomic<bool> has_failed_ = false;
  ErrorKind kind_ = ErrorKind::device_fault;
};

class FaultyQueue final : public detail::Queue {
 public:
  explicit FaultyQueue(FaultyProcessor& processor)
      : Queue(processor.device()), processor_(processor) {}

  void submit(detail::FunctionRef<void()> work) override {
    const std::lock_guard lock(mutex_);
    const detail::StandardFloatMode mode;
    processor_.count_call();
    work();
  }
  std::shared_ptr<detail::Marker> record() override { return host_.queue().record(); }
  void wait_for(detail::Marker& /*marker*/) override {}
  void wait() override { processor_.count_call(); }
  void hold(const std::shared_ptr<Buffer>& /*buffer*/) override {}
  detail::ScratchStack& scratch_stack() override { return scratch_; }

  void copy_within(const AnyView& from, const AnyView& to) override {
    processor_.count_call();
    host_.queue().copy_within(from, to);
  }

  void upload(const void* host, void* device, int64_t bytes) override {
    processor_.count_call();
    processor_.uploaded += bytes;
    std::memcpy(device, host, bytes);
  }

  /// One that fails leaves rubbish behind.
  void download(const void* device, void* host, int64_t bytes) override {
    std::memset(host, 0x5a, bytes);
    processor_.count_call();
    processor_.downloaded += bytes;
    std::memcpy(host, device, bytes);
  }

 private:
  FaultyProcessor& processor_;
  Stream host_{Device::open("reference")};
  std::mutex mutex_;
  detail::ScratchStack scratch_{.largest_kept_bytes = 0};
};

inline std::shared_ptr<detail::Queue> FaultyProcessor::new_queue() {
  return std::make_shared<FaultyQueue>(*this);
}

}  // namespace twinbit::test
