// Chooses the route, and checks the caller's arguments for it.
#include "backends/handover/cards.h"
#include "backends/handover/passage.h"
#include "core/build_config.h"
#include "core/fail.h"
#include "core/place/policy.h"

namespace twinbit::vulkan {

using detail::refuse;

namespace {

using namespace detail::handover;

std::unique_ptr<Passage> choose_route(Device drawing, const Placement& computing) {
  detail::resources_of("Handover", drawing);
  const std::optional<Device>& named = computing.named_device();
  if (!named) {
    const detail::Policy& policy = computing.policy();
    if (!policy.devices.empty()) return upload_route(drawing, computing);
    if (drawing.is_emulated()) return upload_route(drawing, {policy.cpu, policy.options});
    return same_device_route(Stream(drawing));
  }
  const Stream* const given = computing.stream();
  if (given != nullptr && *named == drawing) return same_device_route(*given);
  if (are_one_card(*named, drawing)) {
    if (named->backend() == Backend::vulkan) return same_device_route(Stream(drawing));
    if constexpr (detail::kCudaBuilt) {
      if (auto shared = shared_route(drawing, given != nullptr ? *given : Stream(*named)))
        return shared;
    }
  }
  // A GPU's stream cannot write host memory, but a call that waits brings its results back.
  if (given != nullptr && !named->reaches(Device::cpu())) return upload_route(drawing, *named);
  return upload_route(drawing, computing);
}

void require_frame(const char* operation, const Passage& passage) {
  if (!passage.is_in_frame()) refuse("Handover::{}: no frame is open; call begin first", operation);
}

void require_made(const char* operation, const Passage& passage, const AnyView& view) {
  if (passage.has_made(view)) return;
  refuse("Handover::{}: the view {} on {} is not of an array that this handover made", operation,
         to_string(view.shape()), view.device().name());
}

}  // namespace

struct Handover::Parts {
  std::unique_ptr<Passage> passage;
};

Handover::Handover(Device drawing, const Placement& computing)
    : parts_(std::make_unique<Parts>(choose_route(drawing, computing))) {}

Handover::Handover(Handover&&) noexcept = default;
Handover& Handover::operator=(Handover&&) noexcept = default;
Handover::~Handover() = default;

Route Handover::route() const {
  return parts_->passage->route();
}

const Placement& Handover::where() const {
  return parts_->passage->where();
}

HandedArray Handover::make(Type type, const Shape& shape) {
  if (shape.count() <= 0) refuse("Handover::make: the shape {} has no elements", to_string(shape));
  return parts_->passage->make(type, shape);
}

void Handover::begin(std::optional<TimelinePoint> read) {
  if (read && read->semaphore == nullptr) refuse("Handover::begin: the semaphore is null");
  parts_->passage->begin(read);
}

void Handover::copy(const AnyView& from, const AnyView& to) {
  require_frame("copy", *parts_->passage);
  require_made("copy", *parts_->passage, to);
  if (route() == Route::upload) return twinbit::copy(from, to);
  twinbit::copy(*where().stream(), from, to);
}

TimelinePoint Handover::finish(ViewList views) {
  require_frame("finish", *parts_->passage);
  for (size_t index = 0; index < views.size(); ++index) {
    const AnyView& view = views[index];
    if (view.empty()) continue;
    require_made("finish", *parts_->passage, view);
    if (!view.is_packed()) {
      refuse("Handover::finish: the view {} has gaps or another order; give a packed part",
             to_string(view.shape()));
    }
  }
  return parts_->passage->finish(views);
}

HandoverTimes Handover::times() const {
  return parts_->passage->times();
}

}  // namespace twinbit::vulkan
