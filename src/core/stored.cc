#include "core/stored.h"

#include <algorithm>

#include "core/backend.h"
#include "core/strided.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kMostStagedBytes = 2 << 20;
constexpr int64_t kMostPartBytes = 16 << 20;
// A call to the system costs about as much as copying this much.
constexpr int64_t kBytesPerCall = 4096;

enum class Direction { read, write };

// The elements in each run that has no gaps on either side.
int64_t run_length(const CopyWalk& walk) {
  const int last = walk.shape.rank() - 1;
  return walk.from_strides[last] == 1 && walk.to_strides[last] == 1 ? walk.shape[last] : 1;
}

// One call for each run, in the file's order.
void move_runs(const AnyView& stored, const AnyView& host, Direction direction) {
  const Stream stream = stored.device().processor().own_stream();
  const CopyWalk walk(host, stored);
  const int64_t element = size_of(stored.type());
  const int64_t length = run_length(walk);
  for (int64_t first = 0; first < stored.count(); first += length) {
    auto* in_memory = static_cast<std::byte*>(host.address());
    auto* in_file = static_cast<std::byte*>(stored.address());
    int64_t rest = first;
    for (int axis = walk.shape.rank() - 1; axis >= 0; rest /= walk.shape[axis--]) {
      in_memory += rest % walk.shape[axis] * walk.from_strides[axis] * element;
      in_file += rest % walk.shape[axis] * walk.to_strides[axis] * element;
    }
    if (direction == Direction::read) {
      stream.queue().download(in_file, in_memory, length * element);
    } else {
      stream.queue().upload(in_memory, in_file, length * element);
    }
  }
}

// Gaps and all, in one call. Writing could not do so, as another thread may be filling the gaps.
void read_with_gaps(const AnyView& stored, int64_t span_bytes, const AnyView& to) {
  const Type type = stored.type();
  const AnyArray span(type, {span_bytes / size_of(type)});
  move_runs(viewed_as(stored, type, span.shape(), {1}), span, Direction::read);
  copy(viewed_as(span, type, stored.shape(), stored.strides()), to);
}

// No stride of `stored` is negative.
void move_forwards(const AnyView& stored, const AnyView& other, Direction direction) {
  const int64_t element = size_of(stored.type());
  const CopyWalk walk(other, stored);
  if (other.device().is_host() &&
      (walk.is_one_run() || run_length(walk) * element >= kBytesPerCall)) {
    return move_runs(stored, other, direction);
  }
  const int64_t calls = stored.count() / run_length(CopyWalk(stored, stored));
  const int64_t span_bytes = address_span(stored).size();
  const bool reads_gaps = direction == Direction::read && span_bytes / calls <= kBytesPerCall;
  if ((reads_gaps ? span_bytes : stored.bytes()) > kMostStagedBytes) {
    const Shape order = memory_order(stored);
    const auto can_halve = [&](int64_t axis) { return stored.shape()[static_cast<int>(axis)] > 1; };
    const auto axis = static_cast<int>(*std::ranges::find_if(order, can_halve));
    const int64_t size = stored.shape()[axis];
    for (const auto& [begin, end] : {Range{0, size / 2}, Range{size / 2, size}})
      move_forwards(stored.slice(axis, begin, end), other.slice(axis, begin, end), direction);
  } else if (reads_gaps) {
    read_with_gaps(stored, span_bytes, other);
  } else {
    const AnyView staged = allocate_like(stored, Device::cpu());
    if (direction == Direction::write) copy(other, staged);
    move_runs(stored, staged, direction);
    if (direction == Direction::read) copy(staged, other);
  }
}

}  // namespace

bool is_stored(const AnyView& view) {
  return view.device().processor().info().memory == Processor::Memory::stored;
}

void copy_stored(const AnyView& from, const AnyView& to) {
  if (from.empty()) return;
  const Direction direction = is_stored(from) ? Direction::read : Direction::write;
  AnyView stored = direction == Direction::read ? from : to;
  AnyView other = direction == Direction::read ? to : from;
  for (int axis = 0; axis < stored.rank(); ++axis) {
    if (stored.strides()[axis] >= 0) continue;
    stored = stored.flip(axis);
    other = other.flip(axis);
  }
  move_forwards(stored, other, direction);
}

void for_each_packed_part(const AnyView& view, FunctionRef<void(const AnyView&)> visit) {
  if (view.device().is_host() && view.is_packed()) return visit(view);
  if (view.bytes() <= kMostPartBytes) return visit(view.to(Device::cpu()));
  const int64_t size = view.shape()[0];
  if (size == 1) return for_each_packed_part(view.select(0, 0), visit);
  for_each_packed_part(view.slice(0, 0, size / 2), visit);
  for_each_packed_part(view.slice(0, size / 2, size), visit);
}

}  // namespace twinbit::detail
