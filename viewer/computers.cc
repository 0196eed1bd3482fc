#include "computers.h"

#include "twinbit/error.h"

namespace twinbit::viewer {
namespace {

bool draws(Device device, const Graphics& graphics) {
  return vulkan::is_same_card(device, graphics.handles().instance,
                              graphics.handles().physical_device);
}

/// The card that draws, which needs no copies, or else the first.
std::optional<Device> find_cuda(const Graphics& graphics) {
  std::optional<Device> first;
  try {
    for (int number = 0;; ++number) {
      const Device device = Device::open("cuda:" + std::to_string(number));
      if (draws(device, graphics)) return device;
      first = first.value_or(device);
    }
  } catch (const Error&) {
    return first;
  }
}

}  // namespace

Computers find_computers(const Graphics& graphics, const cli::DeviceChoice& choice) {
  const Device drawing = graphics.adopted().device();
  Computers found{{{"cpu", Device::open("cpu", choice.device_options())}}};
  if (const std::optional<Device> cuda = find_cuda(graphics)) found.all.push_back({"cuda", *cuda});
  found.all.push_back({"vulkan", drawing});
  if (choice.is_auto()) {
    found.chosen = drawing.is_emulated() ? 0 : found.all.size() - 1;
    return found;
  }
  const std::vector<Device> named = choice.devices();
  if (named.size() == 1) {
    const bool is_drawing = named[0].backend() == Backend::vulkan && draws(named[0], graphics);
    for (; found.chosen < found.all.size(); ++found.chosen) {
      const Placement& listed = found.all[found.chosen].placement;
      if (listed.named_device() == (is_drawing ? drawing : named[0])) return found;
    }
  }
  found.chosen = found.all.size();
  found.all.push_back(
      {choice.names(),
       Placement::parse(choice.names(), {.threads = choice.device_options().threads})});
  return found;
}

}  // namespace twinbit::viewer
