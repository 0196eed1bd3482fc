#include "backends/handover/passage.h"

#include <algorithm>

namespace twinbit::detail::handover {

Passage::Passage(Stream drawing, Placement where)
    : drawing_(std::move(drawing)),
      where_(std::move(where)),
      clock_(std::make_shared<FrameClock>(queue().resources())) {}

// One more submission comes after all of the caller's, which may be waiting for our semaphore.
Passage::~Passage() {
  try {
    queue().submit([&] {
      queue().set_gathering(false);
      queue().commands().next();
    });
    drawing_.wait();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the stream outlasts what was sent.
  }
}

AnyView Passage::add(Device device, void* data, Type type, const Shape& shape,
                     std::shared_ptr<Backing> backing) {
  std::erase_if(made_, [](const Made& made) { return made.written.expired(); });
  Backing* const kept = backing.get();
  auto buffer = std::make_shared<Buffer>(device, data, shape.count() * size_of(type),
                                         [backing = std::move(backing)] {});
  made_.push_back({buffer, buffer.get(), kept});
  return {std::move(buffer), 0, type, shape, packed_strides(shape)};
}

// The weak pointer keeps a dead buffer's address from being used again.
const Passage::Made* Passage::find(const AnyView& view) const {
  const auto found = std::ranges::find(made_, view.buffer().get(), &Made::identity);
  return found != made_.end() ? &*found : nullptr;
}

void Passage::begin(const std::optional<TimelinePoint>& read) {
  is_in_frame_ = false;
  slot_ = (slot_ + 1) % kTimedFrames;
  ends_[slot_] = 0;
  begin_frame(slot_, read);
  is_in_frame_ = true;
}

void Passage::start_commands(const std::optional<TimelinePoint>& point) {
  Commands& commands = queue().commands();
  queue().submit([&] {
    queue().set_gathering(true);
    if (point) commands.wait_for(*point);
    clock_->start(commands.next(), slot_);
    commands.hold(clock_);
  });
}

TimelinePoint Passage::finish(ViewList views) {
  is_in_frame_ = false;
  finish_frame(slot_, views);
  Commands& commands = queue().commands();
  queue().submit([&] {
    queue().set_gathering(false);
    clock_->stop(commands.next(), slot_);
    commands.hold(clock_);
    ends_[slot_] = commands.flush();
  });
  return {queue().timeline()->semaphore(), ends_[slot_]};
}

HandoverTimes Passage::times() {
  const uint64_t reached = queue().timeline()->reached();
  for (int age = 0; age < kTimedFrames; ++age) {
    const int slot = (slot_ + kTimedFrames - age) % kTimedFrames;
    if (ends_[slot] != 0 && ends_[slot] <= reached) return times_ = times_of(slot);
  }
  return times_;
}

}  // namespace twinbit::detail::handover
