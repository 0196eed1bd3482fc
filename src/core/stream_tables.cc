#include "core/stream_tables.h"

#include <algorithm>
#include <bit>
#include <mutex>

#include "core/backend.h"

namespace twinbit::detail {
namespace {

constexpr int64_t kLeastSlotBytes = 4 << 10;
constexpr int kMostFreeSlots = 8;

struct Slot {
  std::weak_ptr<const void> owner;
  std::shared_ptr<Buffer> buffer;

  bool is_of(const std::shared_ptr<const void>& table) const {
    return !owner.owner_before(table) && !table.owner_before(owner);
  }
};

struct Slots {
  std::mutex mutex;
  std::vector<Slot> by_size;

  /// The smallest that serves. Sizes double, so a table that grows seldom needs a new one.
  Slot& free_one(Device device, int64_t bytes) {
    const auto found = std::ranges::find_if(by_size, [&](const Slot& slot) {
      return slot.owner.expired() && slot.buffer->bytes() >= bytes;
    });
    if (found != by_size.end()) return *found;
    const auto room =
        static_cast<int64_t>(std::bit_ceil<uint64_t>(std::max(bytes, kLeastSlotBytes)));
    const auto place = std::ranges::lower_bound(
        by_size, room, {}, [](const Slot& slot) { return slot.buffer->bytes(); });
    return *by_size.insert(place, {{}, Buffer::allocate(device, room)});
  }

  void drop_surplus() {
    auto surplus =
        std::ranges::count_if(by_size, [](const Slot& slot) { return slot.owner.expired(); }) -
        kMostFreeSlots;
    std::erase_if(by_size, [&](const Slot& slot) { return slot.owner.expired() && surplus-- > 0; });
  }
};

// What the queue's cache keeps. The tables' owners bound its size.
struct KeptSlots {
  std::unique_ptr<Slots> slots = std::make_unique<Slots>();

  int64_t bytes() const { return 0; }
};

}  // namespace

std::shared_ptr<Buffer> copy_for_stream(const Stream& stream, const AnyView& table,
                                        const std::shared_ptr<const void>& owner) {
  const auto kept = stream.queue().tables().get<KeptSlots>({}, [] { return KeptSlots(); });
  Slots& slots = *kept->slots;
  const std::lock_guard lock(slots.mutex);
  for (const Slot& slot : slots.by_size) {
    if (slot.is_of(owner)) return slot.buffer;
  }
  slots.drop_surplus();
  Slot& slot = slots.free_one(stream.device(), table.bytes());
  copy(stream, table, AnyView(slot.buffer, 0, table.type(), table.shape(), table.strides()));
  slot.owner = owner;
  return slot.buffer;
}

}  // namespace twinbit::detail
