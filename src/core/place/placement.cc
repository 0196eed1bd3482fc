#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/backend.h"
#include "core/fail.h"
#include "core/place/policy.h"

namespace twinbit {

using detail::Policy;
using detail::refuse;

namespace {

constexpr size_t kMostDevices = 16;

void check_shares(const std::vector<double>& shares, size_t devices) {
  if (shares.empty()) return;
  if (shares.size() != devices) {
    refuse("there are {} shares, but the work is split over {} devices; give one for each",
           shares.size(), devices);
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  if (!std::isfinite(total) || total <= 0 || std::ranges::min(shares) < 0)
    refuse("the shares of a split must not be negative, nor all 0");
}

std::shared_ptr<const Policy> policy_of(std::vector<Device> devices, bool splits,
                                        PlacementOptions options) {
  if (options.memory_limit < 0) refuse("the memory limit cannot be {}", options.memory_limit);
  if (devices.size() > kMostDevices)
    refuse("a placement takes at most {} devices, not {}", kMostDevices, devices.size());
  for (const Device& device : devices) {
    if (std::ranges::count(devices, device) > 1) refuse("{} is named twice", device.name());
  }
  check_shares(options.shares, splits ? devices.size() : 1);
  const Device cpu = Device::open("cpu", {.threads = options.threads});
  if (options.threads != 0) std::ranges::replace(devices, Device::cpu(), cpu);
  return std::make_shared<const Policy>(
      Policy{std::move(options), std::move(devices), splits, cpu});
}

}  // namespace

Placement::Placement(Device device, PlacementOptions options)
    : policy_(policy_of({device}, false, std::move(options))) {
  device_ = policy_->devices[0];
}

Placement Placement::fastest_of(std::vector<Device> devices, PlacementOptions options) {
  if (devices.empty()) refuse("fastest_of: there must be at least one device");
  Placement placement;
  placement.policy_ = policy_of(std::move(devices), false, std::move(options));
  return placement;
}

Placement Placement::split(std::vector<Device> devices, PlacementOptions options) {
  if (devices.empty()) refuse("split: there must be at least one device");
  Placement placement;
  placement.policy_ = policy_of(std::move(devices), true, std::move(options));
  return placement;
}

Placement Placement::parse(std::string_view name, PlacementOptions options) {
  if (name == "auto") {
    Placement automatic;
    automatic.policy_ = policy_of({}, false, std::move(options));
    return automatic;
  }
  std::vector<Device> devices;
  for (size_t begin = 0; begin <= name.size();) {
    const size_t end = std::min(name.find('+', begin), name.size());
    const std::string_view part = name.substr(begin, end - begin);
    if (part.size() < name.size() && (part.empty() || part == "auto"))
      refuse("'{}' is no placement: a device stands on each side of '+', as in cpu+cuda", name);
    devices.push_back(Device::open(part, {.threads = options.threads}));
    begin = end + 1;
  }
  if (devices.size() == 1) return {devices[0], std::move(options)};
  return split(std::move(devices), std::move(options));
}

Placement detail::in_random_ranges(Placement where, uint64_t seed) {
  where.range_seed_ = seed;
  return where;
}

std::optional<uint64_t> detail::range_seed_of(const Placement& where) {
  return where.range_seed_;
}

Device Placement::device_for(Device holder) const {
  if (device_) return *device_;
  if (holder.processor().info().memory == detail::Processor::Memory::stored) return policy().cpu;
  if (!policy_) return holder;
  const std::vector<Device>& devices = policy_->devices;
  if (std::ranges::find(devices, holder) != devices.end()) return holder;
  return holder.backend() == Backend::cpu || !devices.empty() ? policy_->cpu : holder;
}

const Policy& Placement::policy() const {
  static const auto* const plain = new Policy;
  return policy_ ? *policy_ : *plain;
}

}  // namespace twinbit
