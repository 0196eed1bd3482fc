#include "io/disk.h"

#include <map>
#include <mutex>
#include <system_error>
#include <utility>

#include "core/backend.h"
#include "core/fail.h"
#include "io/samples.h"
#include "os/os.h"

namespace twinbit::detail {
namespace {

[[noreturn]] void refuse_work() {
  refuse("disk holds the arrays of files, and does no work; name another device, or none");
}

class Disk final : public Processor {
 public:
  /// It is never destroyed, as no processor is.
  static Disk& only() {
    static auto* const disk = new Disk;
    return *disk;
  }

  Disk() : Processor({"disk", "files", Backend::cpu, Memory::stored}) {}

  std::shared_ptr<Buffer> allocate(int64_t /*bytes*/) override {
    refuse(
        "disk does no work, and makes no new arrays; work on another device, and write into a view "
        "such as an NpyOutput's, or bring the input over with to(Device::cpu())");
  }
  std::shared_ptr<Buffer> allocate_pinned(int64_t bytes) override {
    return Buffer::allocate(Device::cpu(), bytes);
  }
  std::shared_ptr<Queue> new_queue() override;

  /// Gives the elements the first addresses that are free.
  std::byte* enter(std::shared_ptr<StoredElements> elements, int64_t bytes) {
    const std::lock_guard lock(mutex_);
    uintptr_t first = kFirstAddress;
    for (const auto& [begin, entry] : entries_) {
      if (first + bytes < begin) break;
      first = (entry.end / kAlignment + 1) * kAlignment;
    }
    entries_[first] = {first + bytes, std::move(elements)};
    return reinterpret_cast<std::byte*>(first);  // NOLINT(performance-no-int-to-ptr): made up.
  }

  void leave(const std::byte* first) {
    const std::lock_guard lock(mutex_);
    entries_.erase(reinterpret_cast<uintptr_t>(first));
  }

  /// The elements that hold the bytes from `address` on, and how far into them those are.
  std::pair<std::shared_ptr<StoredElements>, int64_t> find(const void* address, int64_t bytes) {
    const auto number = reinterpret_cast<uintptr_t>(address);
    const std::lock_guard lock(mutex_);
    const auto next = entries_.upper_bound(number);
    if (next == entries_.begin() || number + bytes > std::prev(next)->second.end)
      refuse("a view on disk lies outside every open file");
    const auto found = std::prev(next);
    return {found->second.elements, static_cast<int64_t>(number - found->first)};
  }

 private:
  // No process has memory there, so a stray use of an address cannot go unseen.
  static constexpr uintptr_t kFirstAddress = uintptr_t{1} << 62;
  static constexpr uintptr_t kAlignment = 64;

  struct Entry {
    uintptr_t end = 0;
    std::shared_ptr<StoredElements> elements;
  };

  std::mutex mutex_;
  std::map<uintptr_t, Entry> entries_;
};

// Its transfers end within the call and share no state, so they need no `submit`.
class DiskQueue final : public Queue {
 public:
  using Queue::Queue;

  void upload(const void* host, void* device, int64_t bytes) override {
    const auto [elements, offset] = Disk::only().find(device, bytes);
    elements->write(offset, static_cast<const std::byte*>(host), bytes);
  }
  void download(const void* device, void* host, int64_t bytes) override {
    const auto [elements, offset] = Disk::only().find(device, bytes);
    elements->read(offset, static_cast<std::byte*>(host), bytes);
  }
  void wait() override {}
  void wait_for(Marker& marker) override { marker.wait(); }
  void hold(const std::shared_ptr<Buffer>& /*buffer*/) override {}

  void submit(FunctionRef<void()> /*work*/) override { refuse_work(); }
  std::shared_ptr<Marker> record() override { refuse_work(); }
  ScratchStack& scratch_stack() override { refuse_work(); }
  void copy_within(const AnyView& /*from*/, const AnyView& /*to*/) override { refuse_work(); }
};

std::shared_ptr<Queue> Disk::new_queue() {
  return std::make_shared<DiskQueue>(Device(*this));
}

}  // namespace

StoredElements::StoredElements(int descriptor, Place place) : place_(std::move(place)) {
  try {
    descriptor_ = os::duplicate(descriptor);
  } catch (const std::system_error& error) {
    fail(ErrorKind::file_system, "cannot open {}: {}", place_.name, error.code().message());
  }
}

StoredElements::~StoredElements() {
  os::close(descriptor_);
}

void StoredElements::reserve(int64_t bytes) {
  try {
    os::reserve(descriptor_, place_.offset + bytes);
  } catch (const std::system_error& error) {
    fail_to_write(error.code().value());
  }
}

void StoredElements::read(int64_t offset, std::byte* into, int64_t bytes) const {
  try {
    if (os::read(descriptor_, place_.offset + offset, {into, into + bytes}) < bytes)
      fail(ErrorKind::file_system, "cannot read {}: it has shrunk since it was opened",
           place_.name);
  } catch (const std::system_error& error) {
    fail(ErrorKind::file_system, "cannot read {}: {}", place_.name, error.code().message());
  }
  if (place_.is_big_endian) swap_bytes(AnyView::adopt(into, type(), {bytes / size_of(type())}));
}

void StoredElements::write(int64_t offset, const std::byte* from, int64_t bytes) {
  if (is_sealed_) fail(ErrorKind::file_system, "cannot write {}: it was committed", place_.name);
  try {
    os::write(descriptor_, place_.offset + offset, {from, from + bytes});
  } catch (const std::system_error& error) {
    fail_to_write(error.code().value());
  }
}

void StoredElements::seal() {
  if (write_error_ != 0) fail_to_write(write_error_);
  is_sealed_ = true;
}

void StoredElements::fail_to_write(int error_number) {
  write_error_ = error_number;
  fail(ErrorKind::file_system, "cannot write {}: {}", place_.name,
       std::generic_category().message(error_number));
}

AnyView view_on_disk(std::shared_ptr<StoredElements> elements, const Shape& shape, Access access) {
  const Type type = elements->type();
  std::byte* const first = Disk::only().enter(std::move(elements), shape.count() * size_of(type));
  AdoptOptions options{.device = Device(Disk::only()),
                       .release = [first] { Disk::only().leave(first); }};
  if (access == Access::writable) return AnyView::adopt(first, type, shape, std::move(options));
  return AnyView::adopt(static_cast<const void*>(first), type, shape, std::move(options));
}

}  // namespace twinbit::detail
