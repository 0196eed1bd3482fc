// Stands in for the handover in a build without Vulkan.
#include "core/fail.h"
#include "twinbit/handover.h"

namespace twinbit::vulkan {
namespace {

[[noreturn]] void fail_as_not_built() {
  detail::fail(ErrorKind::device_unavailable,
               "a handover needs vulkan, which is not in this build: it needs CMake's "
               "-DTWINBIT_VULKAN=ON");
}

}  // namespace

struct Handover::Parts {};

Handover::Handover(Device /*drawing*/, const Placement& /*computing*/) {
  fail_as_not_built();
}

Handover::Handover(Handover&&) noexcept = default;
Handover& Handover::operator=(Handover&&) noexcept = default;
Handover::~Handover() = default;

Route Handover::route() const {
  fail_as_not_built();
}

const Placement& Handover::where() const {
  fail_as_not_built();
}

HandedArray Handover::make(Type /*type*/, const Shape& /*shape*/) {
  fail_as_not_built();
}

void Handover::begin(std::optional<TimelinePoint> /*read*/) {
  fail_as_not_built();
}

void Handover::copy(const AnyView& /*from*/, const AnyView& /*to*/) {
  fail_as_not_built();
}

TimelinePoint Handover::finish(ViewList /*views*/) {
  fail_as_not_built();
}

HandoverTimes Handover::times() const {
  fail_as_not_built();
}

std::span<const char* const> sharing_extensions() {
  return {};
}

bool is_same_card(Device /*device*/, VkInstance_T* /*instance*/, VkPhysicalDevice_T* /*card*/) {
  fail_as_not_built();
}

}  // namespace twinbit::vulkan
