#include "device_choice.h"

#include <algorithm>

#include "twinbit/error.h"
#include "values.h"

namespace twinbit::cli {
namespace {

constexpr int kMaxThreads = 4096;

template <class Open>
auto open_or_refuse(const Open& open) {
  try {
    return open();
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::invalid_argument) throw;
    throw UsageError(std::string("--device: ") + error.what());
  }
}

}  // namespace

Options DeviceChoice::options_for_one() {
  return options("auto|cpu|cuda[:N]|vulkan[:N]|reference", "Where to work (default auto)");
}

Options DeviceChoice::options_for_several() {
  return options("NAME[,NAME...]", "Only these devices, as `twinbit devices` names them");
}

Options DeviceChoice::options(const std::string& value, const std::string& help) {
  return {{.name = "--device",
           .value = value,
           .help = help,
           .set = [this](const std::string& text) { names_ = text; },
           .variable = "TWINBIT_DEVICE"},
          {"--threads", "N", "The most CPU threads to use (default 0: one for each core)",
           [this](const std::string& text) {
             threads_ = static_cast<int>(parse_integer(text, 0, kMaxThreads));
           }}};
}

int DeviceChoice::threads() const {
  return Device::open("cpu", {.threads = threads_}).threads();
}

Placement DeviceChoice::placement(const DeviceOptions& options) const {
  return open_or_refuse([&] { return Placement::parse(names_, {.threads = options.threads}); });
}

std::vector<Device> DeviceChoice::devices() const {
  std::vector<Device> devices;
  if (is_auto()) {
    for (const DeviceStatus& status : Device::list()) {
      if (status.problem.empty()) devices.push_back(Device::open(status.name, device_options()));
    }
    std::erase_if(devices, [](Device device) { return device.is_emulated(); });
    return devices;
  }
  for (const std::string_view name : split(names_, ',')) {
    devices.push_back(open_or_refuse([&] { return Device::open(name, device_options()); }));
  }
  return devices;
}

}  // namespace twinbit::cli
