#include "device_choice.h"

#include <fmt/core.h>

#include <algorithm>

#include "os/os.h"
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

std::vector<double> parse_shares(std::string_view text) {
  std::vector<double> shares;
  for (const std::string_view part : split(text, ',')) shares.push_back(parse_number(part));
  if (std::ranges::min(shares) < 0 || std::ranges::max(shares) == 0)
    throw UsageError("shares must not be negative, nor all 0");
  return shares;
}

}  // namespace

Options DeviceChoice::options_for_one() {
  Options all = options("auto|cpu|cuda[:N]|vulkan[:N]|reference|A+B",
                        "Where to work; cpu+cuda is on both at once (default auto)");
  all.insert(all.end(),
             {{"--shares", "A,B", "Each device's part of a split (default: as the load allows)",
               [this](const std::string& text) { shares_ = parse_shares(text); }},
              {"--memory-limit", "SIZE",
               "The most to bring to a device at a time, from a .npy file or the host, as in 256M",
               [this](const std::string& text) {
                 memory_limit_ = parse_bytes(text);
                 // glibc learns to keep freed blocks of up to 32 MiB, which is three times a small
                 // limit.
                 os::stop_keeping_large_blocks();
               }},
              {"--explain", "", "Print each operation's estimates, and where it ran",
               [this](const std::string&) { log_->start_explaining(); }}});
  return all;
}

Options DeviceChoice::options_for_several() {
  return options("cpu|cuda[:N]|vulkan[:N]|reference[,...]",
                 "Only these devices, as `twinbit devices` names them");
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
  const size_t named = split(names_, '+').size();
  if (!shares_.empty() && (named == 1 || shares_.size() != named)) {
    throw UsageError(fmt::format(
        "--shares needs one value for each device of a split, as in --device cpu+cuda --shares "
        "1,3; it has {}, and --device is {}",
        shares_.size(), names_));
  }
  PlacementOptions chosen{
      .threads = options.threads, .memory_limit = memory_limit_, .shares = shares_};
  log_->listen_to(chosen, !is_auto());
  return open_or_refuse([&] { return Placement::parse(names_, chosen); });
}

std::string DeviceChoice::devices_used() const {
  const std::string devices = log_->devices();
  return devices.empty() ? placement().device_for(Device::cpu()).name() : devices;
}

std::vector<std::string> DeviceChoice::with_warnings(std::vector<std::string> earlier) const {
  std::ranges::move(log_->warnings(), std::back_inserter(earlier));
  return earlier;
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
  // TWINBIT_DEVICE may hold a split.
  std::string names = names_;
  std::ranges::replace(names, '+', ',');
  for (const std::string_view name : split(names, ',')) {
    devices.push_back(open_or_refuse([&] { return Device::open(name, device_options()); }));
  }
  return devices;
}

}  // namespace twinbit::cli
