#include "streams.h"

#include <algorithm>
#include <chrono>
#include <list>
#include <thread>

#include "errors.h"
#include "gil.h"
#include "twinbit/cuda.h"

namespace twinbit::python {
namespace {

// cudaStreamPerThread names another stream in each thread.
constexpr uintptr_t kPerThreadHandle = 2;
// A program may make a stream for each batch, and we must not keep them all alive.
constexpr int kMostOwnedStreams = 16;
constexpr std::chrono::milliseconds kSpinTime{1};

struct Known {
  uintptr_t handle;
  std::thread::id thread;
  nb::object owner;  // Before the stream, so that it outlives it.
  Stream stream;
};

// The last used is first. The GIL guards it. Never destroyed: CUDA may be gone by then.
std::list<Known>& known_streams() {
  static auto* const known = new std::list<Known>;
  return *known;
}

// A stream with no owner may have been destroyed, so it is never touched unless it is named.
void drop_oldest_if_many(std::list<Known>& known) {
  const auto is_owned = [](const Known& each) { return !each.owner.is_none(); };
  if (std::ranges::count_if(known, is_owned) <= kMostOwnedStreams) return;
  std::list<Known> dropped;
  const auto oldest = std::find_if(known.rbegin(), known.rend(), is_owned);
  dropped.splice(dropped.end(), known, std::prev(oldest.base()));
  without_gil([&] { dropped.front().stream.wait(); });
}

}  // namespace

Stream foreign_stream(Device device, uintptr_t handle, nb::handle owner) {
  std::list<Known>& known = known_streams();
  const auto thread = handle == kPerThreadHandle ? std::this_thread::get_id() : std::thread::id();
  const auto found = std::ranges::find_if(known, [&](const Known& each) {
    return each.handle == handle && each.thread == thread && each.stream.device() == device;
  });
  if (found != known.end()) {
    known.splice(known.begin(), known, found);
    return found->stream;
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): Python has the handle as an integer.
  Stream stream = cuda::adopt_stream(device, reinterpret_cast<CUstream_st*>(handle));
  known.push_front({handle, thread, nb::borrow(owner), stream});
  drop_oldest_if_many(known);
  return stream;
}

void wait_unless_interrupted(const Stream& stream) {
  const Event end = stream.record();
  const auto start = std::chrono::steady_clock::now();
  while (!end.done()) {
    if (std::chrono::steady_clock::now() - start < kSpinTime) continue;
    if (is_interrupted()) throw Error(ErrorKind::cancelled, "the wait was cancelled");
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

}  // namespace twinbit::python
