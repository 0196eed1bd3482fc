// The two routes that need nothing but the drawing device.
#include "backends/handover/passage.h"
#include "core/place/stopwatch.h"

namespace twinbit::detail::handover {
namespace {

class SameDevice final : public Passage {
 public:
  explicit SameDevice(const Stream& stream) : Passage(stream, stream) {}

  vulkan::Route route() const override { return vulkan::Route::same_device; }

  HandedArray make(Type type, const Shape& shape) override {
    const auto backing = std::make_shared<OneArray>();
    const AnyView& array = backing->array = AnyArray(type, shape, drawing().device());
    return {add(array.device(), array.address(), type, shape, backing), vulkan::place_of(array)};
  }

 private:
  struct OneArray : Backing {
    AnyView array;
  };

  void begin_frame(int /*slot*/, const std::optional<TimelinePoint>& read) override {
    start_commands(read);
  }
  void finish_frame(int /*slot*/, ViewList /*views*/) override {}
  HandoverTimes times_of(int slot) const override { return {seconds_of_commands(slot), 0}; }
};

// Only the copies wait for the caller's reads, so the host computes while the last frame is drawn.
class Upload final : public Passage {
 public:
  Upload(Device drawing, const Placement& computing) : Passage(Stream(drawing), computing) {}

  vulkan::Route route() const override { return vulkan::Route::upload; }

  HandedArray make(Type type, const Shape& shape) override {
    const auto arrays = std::make_shared<TwoArrays>();
    arrays->on_host = AnyArray::pinned(type, shape, drawing().device());
    arrays->drawn = AnyArray(type, shape, drawing().device());
    return {add(Device::cpu(), arrays->on_host.address(), type, shape, arrays),
            vulkan::place_of(arrays->drawn)};
  }

 private:
  struct TwoArrays : Backing {
    AnyView on_host;
    AnyView drawn;
  };

  void begin_frame(int /*slot*/, const std::optional<TimelinePoint>& read) override {
    drawing().wait();
    read_ = read;
    watch_ = {};
  }

  void finish_frame(int slot, ViewList views) override {
    compute_seconds_[slot] = watch_.seconds();
    start_commands(read_);
    for (size_t index = 0; index < views.size(); ++index) send(views[index]);
  }

  void send(const AnyView& view) const {
    if (view.empty()) return;
    const auto& arrays = static_cast<const TwoArrays&>(*find(view)->backing);
    const int64_t offset = static_cast<std::byte*>(view.address()) - view.buffer()->data();
    const auto part_of = [&](const AnyView& whole) {
      return AnyView(whole.buffer(), offset, Type::uint8, {view.bytes()}, {1});
    };
    copy(drawing(), part_of(arrays.on_host), part_of(arrays.drawn));
  }

  HandoverTimes times_of(int slot) const override {
    return {compute_seconds_[slot], seconds_of_commands(slot)};
  }

  std::optional<TimelinePoint> read_;
  Stopwatch watch_;
  std::array<double, kTimedFrames> compute_seconds_{};
};

}  // namespace

std::unique_ptr<Passage> same_device_route(const Stream& stream) {
  return std::make_unique<SameDevice>(stream);
}

std::unique_ptr<Passage> upload_route(Device drawing, const Placement& computing) {
  return std::make_unique<Upload>(drawing, computing);
}

}  // namespace twinbit::detail::handover
