// All that a back end implements: memory, queues and markers. It knows no operation.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/function_ref.h"
#include "core/table_cache.h"
#include "twinbit/array.h"

namespace twinbit::detail {

/// What an `Event` is a handle to.
class Marker {
 public:
  virtual ~Marker() = default;
  virtual bool done() = 0;
  virtual void wait() = 0;
  /// Both markers are done, and are of one back end.
  virtual double seconds_since(const Marker& start) = 0;
};

/// Buffers that `Scratch` lends out and takes back, last in, first out.
struct ScratchStack {
  std::vector<std::shared_ptr<Buffer>> buffers;
  size_t lent = 0;
  /// Larger buffers go when they come back. Only a queue with no pending work may set it.
  int64_t largest_kept_bytes = INT64_MAX;
};

/// What a `Stream` is a handle to.
class Queue {
 public:
  explicit Queue(Device device) : device_(device) {}
  virtual ~Queue() = default;

  Device device() const { return device_; }
  TableCache& tables() { return tables_; }

  /// Calls `work`, which queues commands, with the device current and no other thread queueing.
  virtual void submit(FunctionRef<void()> work) = 0;
  virtual std::shared_ptr<Marker> record() = 0;
  /// `marker` is of this back end.
  virtual void wait_for(Marker& marker) = 0;
  virtual void wait() = 0;
  /// Lets go of the buffers of the work that has ended, at least up to the last marker that has.
  virtual void release_finished() {}
  /// Whether it has lost queued work, and so refuses all more. Another queue may still serve.
  virtual bool has_failed() const { return false; }

  // The rest is for use within `submit`.

  /// How many host threads `for_each` uses. A GPU has one: it spreads a launch by itself.
  virtual int workers() const { return 1; }
  virtual void for_each(int64_t count, FunctionRef<void(int64_t)> body);
  /// Keeps `buffer` alive until the work of this submission has ended.
  virtual void hold(const std::shared_ptr<Buffer>& buffer) = 0;
  virtual ScratchStack& scratch_stack() = 0;
  /// The views have one type and one shape. One of them may be pinned for this device, not on it.
  virtual void copy_within(const AnyView& from, const AnyView& to) = 0;
  /// The host's bytes have been read, or written, when these return.
  virtual void upload(const void* host, void* device, int64_t bytes) = 0;
  virtual void download(const void* device, void* host, int64_t bytes) = 0;

 private:
  Device device_;
  TableCache tables_;
};

/// What a `Device` is a handle to. Once opened, it lasts as long as the process.
class Processor {
 public:
  enum class Memory {
    host,    ///< It works on any memory of the program's.
    shared,  ///< It works on its own arrays, which the program can reach too.
    separate,
    stored,  ///< A file. It does no work, and its arrays are copied in ranges to those that do.
  };

  struct Info {
    std::string name;
    std::string description;
    Backend backend;
    Memory memory;
    bool is_emulated = false;
    std::string driver;  ///< Its version.
  };

  explicit Processor(Info info) : info_(std::move(info)) {}
  virtual ~Processor() = default;

  const Info& info() const { return info_; }
  /// Aligned to at least 64 bytes, and usable at once on any queue.
  virtual std::shared_ptr<Buffer> allocate(int64_t bytes) = 0;
  /// Likewise, on the CPU, for `Queue::copy_within`.
  virtual std::shared_ptr<Buffer> allocate_pinned(int64_t bytes) = 0;
  virtual std::shared_ptr<Queue> new_queue() = 0;
  /// The stream of the calls that wait. One that has failed is replaced, so ask once for each call.
  Stream own_stream();

  /// How long it took to open.
  double start_seconds() const { return start_seconds_; }
  void set_start_seconds(double seconds) { start_seconds_ = seconds; }
  /// A device that has had a fault is no longer chosen. It returns whether that was known.
  bool mark_lost() { return is_lost_.exchange(true); }
  bool is_lost() const { return is_lost_; }

 protected:
  void drop_own_stream();

 private:
  friend class BorrowedStream;

  Info info_;
  double start_seconds_ = 0;
  std::atomic<bool> is_lost_ = false;
  std::mutex own_queue_mutex_;
  std::shared_ptr<Queue> own_queue_;
  std::vector<std::shared_ptr<Queue>> spare_queues_;
};

/// A stream for one thread's use. It is kept for the next, with its staging memory.
class BorrowedStream {
 public:
  explicit BorrowedStream(Processor& processor);
  ~BorrowedStream();
  BorrowedStream(const BorrowedStream&) = delete;
  BorrowedStream& operator=(const BorrowedStream&) = delete;

  Stream get() const { return Stream(queue_); }

 private:
  Processor& processor_;
  std::shared_ptr<Queue> queue_;
};

}  // namespace twinbit::detail
